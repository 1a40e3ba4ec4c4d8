package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.value;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.KyuubiHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.junit.jupiter.api.AfterEach;

/** One scripted Kyuubi and one connection for each test. */
abstract class KyuubiTestBase {
  ScriptedServer server;
  Connection connection;

  final Connection connect(KyuubiHandler kyuubi) throws SQLException {
    return connect(kyuubi, ScriptedServer.Transport.SASL_PLAIN, "");
  }

  final Connection connect(KyuubiHandler kyuubi, ScriptedServer.Transport transport, String keys)
      throws SQLException {
    server = ScriptedServer.start(transport, kyuubi);
    connection = DriverManager.getConnection(server.url() + keys);
    return connection;
  }

  @AfterEach
  final void stop() throws SQLException {
    if (connection != null) {
      connection.close();
    }
    server.close();
  }

  final List<String> sent() {
    return server.requests(TExecuteStatementReq.class).stream()
        .map(TExecuteStatementReq::getStatement)
        .toList();
  }

  final String lastSent() {
    List<String> sent = sent();
    return sent.get(sent.size() - 1);
  }

  /** The text that reaches the server. */
  final String bound(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      BoundValues.bind(statement, List.of(values));
      statement.execute();
    }
    return lastSent();
  }

  static Answer text(String value) {
    return Answer.rows(Table.of("name string").row(value));
  }
}
