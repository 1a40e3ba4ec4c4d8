package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.gridsum.jdbc.fixtures.impala.Impala;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceReq;
import org.junit.jupiter.api.Test;

/** Where Impala's listings differ from Hive's. */
class ListingsTest extends ImpalaTestBase {
  @Test
  void keysAreAskedForOnlyByTheTableThatHoldsThem() throws Exception {
    Impala impala = impala();
    Connection connection = connect(impala, "").connection;
    DatabaseMetaData meta = connection.getMetaData();
    assertEquals(List.of(), rows(meta.getExportedKeys(null, "default", "parent")));
    assertEquals(
        List.of(), rows(meta.getCrossReference(null, "default", "parent", null, null, null)));
    assertFalse(impala.server().calls().contains("GetCrossReference"));
    assertSays("getImportedKeys", connection.getWarnings());
    assertNull(connection.getWarnings().getNextWarning());

    rows(meta.getCrossReference(null, "default", "parent", null, "default", "child"));
    TGetCrossReferenceReq asked = last(impala.server().requests(TGetCrossReferenceReq.class));
    assertEquals("child", asked.getForeignTableName());
  }

  @Test
  void anEmptyNameMatchesEveryTable() throws Exception {
    Client client = connect(impala(), "");
    client.run("create table t (n int)");
    DatabaseMetaData meta = client.connection.getMetaData();
    assertEquals(List.of("t"), rows(meta.getTables("default", "", "", null), "TABLE_NAME"));
    assertEquals(List.of("n"), rows(meta.getColumns(null, "", "t", ""), "COLUMN_NAME"));
  }
}
