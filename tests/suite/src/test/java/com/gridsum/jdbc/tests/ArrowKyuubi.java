package com.gridsum.jdbc.tests;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.KyuubiHandler;
import com.gridsum.jdbc.fixtures.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.apache.hive.service.rpc.thrift.TTypeQualifierValue;
import org.apache.hive.service.rpc.thrift.TTypeQualifiers;
import org.apache.thrift.TException;

/** Kyuubi with {@code result.format=arrow}: each fetch gets one batch, whatever it asks for. */
class ArrowKyuubi extends KyuubiHandler {
  private static final String BATCH = "arrow";

  volatile boolean timestampAsString;
  volatile String zone = "America/New_York";
  private volatile TTableSchema schema;

  ArrowKyuubi() {
    super("Spark SQL");
  }

  /** Scripts "select n". Of its timestamps, those labelled {@code ntz} have no zone. */
  void answer(Table columns, List<byte[]> batches) {
    schema = columns.schema();
    for (TColumnDesc column : schema.getColumns()) {
      var type = column.getTypeDesc().getTypes().get(0).getPrimitiveEntry();
      if (type.getType().name().equals("TIMESTAMP_TYPE") && !column.getColumnName().equals("ntz")) {
        type.setTypeQualifiers(
            new TTypeQualifiers(Map.of("session.timeZone", TTypeQualifierValue.stringValue(zone))));
      }
    }
    Table cells = Table.of(BATCH + " binary");
    batches.forEach(batch -> cells.row((Object) batch));
    on("select n", Answer.rows(cells));
  }

  /** Closes the vectors. */
  static byte[] batch(int rows, List<FieldVector> vectors) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot root = new VectorSchemaRoot(vectors);
        WriteChannel channel = new WriteChannel(Channels.newChannel(bytes))) {
      root.setRowCount(rows);
      try (ArrowRecordBatch batch = new VectorUnloader(root).getRecordBatch()) {
        MessageSerializer.serialize(channel, batch);
      }
      ArrowStreamWriter.writeEndOfStream(channel, IpcOption.DEFAULT);
    }
    return bytes.toByteArray();
  }

  @Override
  public TGetResultSetMetadataResp getResultSetMetadata(TGetResultSetMetadataReq request)
      throws TException {
    TGetResultSetMetadataResp reply = super.getResultSetMetadata(request);
    if (reply.getSchema().getColumns().get(0).getColumnName().equals(BATCH)) {
      reply.setSchema(schema);
    }
    reply
        .getStatus()
        .setInfoMessages(
            List.of(
                "__kyuubi_operation_result_format__=arrow",
                "__kyuubi_operation_result_arrow_timestampAsString__=" + timestampAsString));
    return reply;
  }

  @Override
  public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
    TFetchResultsReq one = request.deepCopy();
    if (request.getMaxRows() <= fetchLimit) {
      one.setMaxRows(1);
    }
    return super.fetchResults(one);
  }
}
