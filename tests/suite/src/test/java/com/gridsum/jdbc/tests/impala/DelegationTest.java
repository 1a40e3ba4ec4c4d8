package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Replies;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.impala.Health;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements run as the delegated user, or not at all. */
class DelegationTest extends EveryEntryPointTestBase {
  private static final String HIVE_KEY = "hive.server2.proxy.user";
  private static final String IMPALA_KEY = "impala.doas.user";

  @ParameterizedTest
  @ValueSource(strings = {"DelegationUID", "delegationuid", HIVE_KEY, IMPALA_KEY, "?" + HIVE_KEY})
  void everySpellingDelegatesOnImpala(String key) throws Exception {
    for (Release release : List.of(Release.V2_5, Release.CURRENT)) {
      Impala impala = impala(release, threeRows()).withDelegation("proxy", "ann");
      assertEquals(
          List.of("ann"),
          connect(impala, "user=proxy;" + key + "=ann").column("select effective_user()"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"DelegationUID", HIVE_KEY, IMPALA_KEY})
  void everySpellingDelegatesOnAHiveThatRefusesImpalasKey(String key) throws Exception {
    HiveHandler strict =
        new HiveHandler() {
          @Override
          public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
            return request.getConfiguration().containsKey(IMPALA_KEY)
                ? new TOpenSessionResp(
                    Replies.error("Cannot modify " + IMPALA_KEY + " at runtime."),
                    request.getClient_protocol())
                : super.openSession(request);
          }
        };
    ScriptedServer hive = closedAfter(ScriptedServer.start(strict));
    assertUsable(connect(hive.url() + ";auth=plain;" + key + "=ann", Map.of()).connection);
    assertEquals(
        "ann", last(hive.requests(TOpenSessionReq.class)).getConfiguration().get(HIVE_KEY));
    assertEquals(1, strict.openSessions());
  }

  @Test
  void aRefusedDelegationGivesNoConnection() {
    Impala impala = impala().withDelegation("proxy", "bob");
    SQLException refusal =
        assertThrows(SQLException.class, () -> connect(impala, "user=proxy;DelegationUID=ann"));
    assertSays("User 'proxy' is not authorized to delegate to 'ann'.", refusal);
    assertEquals(0, impala.openSessions());
  }

  @Test
  void aSessionOpenedWithoutImpalasKeyIsNeverHandedOut() throws Exception {
    HiveHandler seemsHiveThenImpala =
        new HiveHandler() {
          @Override
          public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
            if (request.getConfiguration().containsKey(IMPALA_KEY)) {
              return new TOpenSessionResp(
                  Replies.error("Cannot modify " + IMPALA_KEY), request.getClient_protocol());
            }
            TOpenSessionResp reply = super.openSession(request);
            reply.setConfiguration(Map.of("http_addr", "127.0.0.1:1", "MEM_LIMIT", "0"));
            return reply;
          }
        };
    ScriptedServer server = closedAfter(ScriptedServer.start(seemsHiveThenImpala));
    assertFailure(
        NOT_CONNECTED, () -> connect(server.url() + ";auth=plain;DelegationUID=ann", Map.of()));
  }

  @Test
  void theBackupRunsAsTheSameUserOrNotAtAll() throws Exception {
    Impala primary = impala().withDelegation("proxy", "ann");
    Impala backup = impala();
    Client client =
        connect(primary, "user=proxy;DelegationUID=ann;BACK_UP=127.0.0.1:" + backup.port());
    primary.setHealth(Health.SHUTTING_DOWN);
    assertSays("not authorized to delegate", client.failure(QUERY));
    assertEquals(List.of(), backup.attempts());

    backup.withDelegation("proxy", "ann");
    client.run(QUERY);
    assertEquals("ann", lastAttempt(backup).user());
  }
}
