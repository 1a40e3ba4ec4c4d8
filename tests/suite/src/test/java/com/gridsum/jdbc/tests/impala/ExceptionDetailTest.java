package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.ClouderaManager.basic;
import static com.gridsum.jdbc.fixtures.impala.Sizes.MB;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.column;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.gridsum.jdbc.fixtures.Shape;
import com.gridsum.jdbc.fixtures.impala.ClouderaManager;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import com.gridsum.jdbc.fixtures.impala.Script;
import com.gridsum.jdbc.fixtures.impala.Script.Stage;
import com.gridsum.jdbc.fixtures.impala.WebService;
import com.gridsum.jdbc.fixtures.impala.WebService.Behaviour;
import com.gridsum.jdbc.fixtures.impala.WebService.Request;
import com.gridsum.jdbc.fixtures.impala.WebService.Response;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real reason of a failed query, wherever it has to be sought. */
class ExceptionDetailTest extends EveryEntryPointTestBase {
  private static final String REASON = "Disk I/O error: \"北京\"\nError(2): No such file";

  private final Impala impala = impala(Release.V2_5, threeRows().failing(REASON).hidingReason());

  @ParameterizedTest
  @EnumSource(Release.class)
  void theReasonAndTheIdComeFromTheRepliesWhereTheyCan(Release release) throws Exception {
    Impala plain = impala(release, threeRows().failing(REASON));
    assertExplained(plain, connect(plain, ""));
    assertFalse(plain.server().calls().contains("GetRuntimeProfile"));
    assertEquals(List.of(), plain.webPort().requests());
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void elseFromTheProfileOverThrift(Release release) throws Exception {
    for (Script script :
        List.of(threeRows(), threeRows().at(Stage.FETCH), threeRows().afterRows(1))) {
      Impala silent = impala(release, script.failing(REASON).hidingReason());
      assertExplained(silent, connect(silent, ""));
      assertEquals(List.of(), silent.webPort().requests());
    }
  }

  @Test
  void sqlThatImitatesTheProfileIsNotTakenForIt() throws Exception {
    SQLException failure =
        connect(impala, "").failure(QUERY + " /*\nQuery Status: forged\nImpala Version: 1 */");
    assertSays(REASON, failure);
    assertLacks("forged", failure);
  }

  @Test
  void aQueryThatTheServerHasDroppedStillTellsWhy() throws Exception {
    Impala server = impala(Release.V3_4, Script.rows(Shape.ONE_ROW.first(1_000_000)));
    ResultSet rows = connect(server, "").query(QUERY);
    server.dropQueries("Query expired due to client inactivity (timeout is 10m)");
    assertSays("expired due to client inactivity", assertFailure("HY000", () -> column(rows)));
  }

  @Test
  void thenFromTheWebPortThatTheCoordinatorAnnounces() throws Exception {
    WebService manager = service(ClouderaManager.of(impala));
    assertExplained(
        impala,
        connect(impala.withoutThriftProfiles(), "password=hunter22;CM_API_HOST=" + manager.url()));
    String target = "/query_profile?json&query_id=" + lastAttempt(impala).id();
    assertEquals(List.of(new Request("GET", target, null, "")), impala.webPort().requests());
    assertEquals(List.of(), manager.requests());
  }

  @Test
  void theWebPortAndItsPathCanBeSet() throws Exception {
    String page = "{\"profile\": \"Query Status: elsewhere\\nImpala Version: 1\"}";
    WebService other = service(request -> Response.json(200, page));
    impala.withoutThriftProfiles();
    assertSays("elsewhere", connect(impala, "IMPALA_QUERY_PORT=" + other.port()).failure(QUERY));
    conf("connection.default.cm.query.port=" + other.port(), "impala.query.profile=/p/%s");
    Client client = connect(impala, "");
    assertSays("elsewhere", client.failure(QUERY));
    assertEquals("/p/" + lastAttempt(impala).id(), last(other.requests()).target());
    conf("connection.default.cm.query.port=" + other.port());
    client.run("SET IMPALA_QUERY_PORT=" + impala.webPort().port());
    assertExplained(impala, client);
  }

  @Test
  void thenFromClouderaManagerWithItsDefaults() throws Exception {
    WebService manager = onlyInManager(ClouderaManager.of(impala));
    for (String key :
        List.of("CM_API_HOST=" + manager.address(), "CM_API_URL=" + manager.url() + "/")) {
      assertExplained(impala, connect(impala, key));
      assertEquals(
          "/api/v12/clusters/cluster/services/impala/impalaQueries/"
              + lastAttempt(impala).id()
              + "?format=text",
          last(manager.requests()).target());
    }
  }

  @Test
  void itsAccountAndNamesComeFromTheUrlTheFileOrSet() throws Exception {
    WebService manager =
        onlyInManager(new ClouderaManager(impala, "ann", "hunter22", "Cluster 1", "imp"));
    String host = "CM_API_HOST=" + manager.address();
    List<String> keys =
        List.of(
            host,
            "CM_API_USERNAME=ann",
            "CM_API_PASSWORD=hunter22",
            "CM_API_CLUSTER_NAME=Cluster 1",
            "CM_API_IMPALA_SERVICE_NAME=imp");
    assertExplained(impala, connect(impala, String.join(";", keys)));
    Client client = connect(impala, "");
    client.run(keys.stream().map("SET "::concat).toArray(String[]::new));
    assertExplained(impala, client);
    conf(
        "connection.default.cm.username=ann",
        "connection.default.cm.password=hunter22",
        "connection.default.cm.cluster.name=Cluster 1",
        "connection.default.cm.impala.service.name=imp");
    assertExplained(impala, connect(impala, host));
  }

  @Test
  void aManagerThatOnlySetNamesGetsNoneOfTheConnectionsCredentials() throws Exception {
    WebService manager = onlyInManager(ClouderaManager.of(impala));
    conf("connection.default.cm.username=ann");
    Client client = connect(impala, "CM_API_PASSWORD=hunter22");
    client.run("SET CM_API_HOST=localhost:" + manager.port());
    assertEquals(basic("guest", "cmguest"), credentialsSent(client, manager));
    client.run("SET CM_API_USERNAME=bob");
    assertEquals(basic("bob", "cmguest"), credentialsSent(client, manager));
    conf("set.allowed.hosts=localhost");
    assertEquals(basic("bob", "hunter22"), credentialsSent(client, manager));
  }

  @Test
  void aRedirectIsNotFollowed() throws Exception {
    WebService elsewhere = service(ClouderaManager.of(impala));
    WebService manager =
        onlyInManager(request -> Response.redirect(elsewhere.url() + request.target()));
    assertSays("HTTP 307", connect(impala, "CM_API_HOST=" + manager.url()).failure(QUERY));
    assertEquals(List.of(), elsewhere.requests());
  }

  @Test
  void theRetryUsesWhatIsFound() throws Exception {
    Impala server =
        impala(Release.CURRENT, threeRows().needing(200 * MB).hidingReason())
            .withoutThriftProfiles();
    assertEquals(ROWS, connect(server, "MEM_LIMIT=100mb").column(QUERY));
    assertEquals(List.of(100, 200), limits(server));
  }

  @Test
  void ifAllFailTheExceptionSaysWhichWereTried() throws Exception {
    WebService manager = onlyInManager(ClouderaManager.of(impala));
    SQLException failure =
        connect(impala, "CM_API_PASSWORD=hunter22;CM_API_HOST=" + manager.url()).failure(QUERY);
    assertSays("the Thrift port (Query id", failure);
    assertSays("the web port at " + impala.webPort().url(), failure);
    assertSays("Cloudera Manager (HTTP 401: Bad credentials)", failure);
    assertSays(lastAttempt(impala).id(), failure);
  }

  @Test
  void theWebPortsCertificateIsChecked() throws Exception {
    impala.withoutThriftProfiles().withTlsWebPort(SelfSigned.context());
    assertLacks(REASON, connect(impala, "AllowSelfSignedCerts=1").failure(QUERY));
    assertEquals(List.of(), impala.webPort().requests());
    assertExplained(impala, connect(impala, SelfSigned.trustKeys(folder)));
  }

  @Test
  void theManagersCertificateAndNameAreChecked() throws Exception {
    impala.withoutThriftProfiles().webPort().close();
    WebService manager =
        closedAfter(new WebService(SelfSigned.context(), ClouderaManager.of(impala)));
    String trusting = SelfSigned.trustKeys(folder) + ";CAIssuedCertNamesMismatch=1;CM_API_HOST=";
    assertSays("certificate", connect(impala, "CM_API_HOST=" + manager.url()).failure(QUERY));
    assertSays(
        "certificate",
        connect(impala, trusting + "https://localhost:" + manager.port()).failure(QUERY));
    assertEquals(List.of(), manager.requests());
    assertExplained(impala, connect(impala, trusting + manager.url()));
  }

  private WebService onlyInManager(Behaviour manager) {
    impala.withoutThriftProfiles().webPort().close();
    return service(manager);
  }

  private static String credentialsSent(Client client, WebService manager) {
    client.failure(QUERY);
    return last(manager.requests()).authorization();
  }

  private static void assertExplained(Impala server, Client client) {
    SQLException failure = client.failure(QUERY);
    assertSays(REASON, failure);
    assertSays(lastAttempt(server).id(), failure);
  }
}
