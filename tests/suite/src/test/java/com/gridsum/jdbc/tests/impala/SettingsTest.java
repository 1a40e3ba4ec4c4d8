package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.Sizes.GB;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys in the URL and the properties: their precedence and forms, pool, limit and database. */
class SettingsTest extends EveryEntryPointTestBase {
  @Test
  void setWinsOverTheUrlAndThatOverTheFileAndThatOverTheDefault() throws Exception {
    Impala impala = impala(Release.CURRENT, threeRows().needing(100 * GB));
    connect(impala, "MEM_LIMIT=3g").failure(QUERY);
    conf("impala.retry.max.memory=4");
    connect(impala, "MEM_LIMIT=3g").failure(QUERY);
    Client client = connect(impala, "mem_limit=3g;Max_Retry_Mem=3.5");
    client.failure(QUERY);
    client.run("set max_retry_mem=3.25");
    client.failure(QUERY);
    assertEquals(List.of(3072, 5120, 3072, 4096, 3072, 3584, 3072, 3328), limits(impala));
  }

  @Test
  void propertiesAndAliasesServeAsTheUrlDoes() throws Exception {
    Impala impala = impala(Release.CURRENT, threeRows().needing(100 * GB));
    Map<String, String> properties =
        Map.of(
            "mem_limit",
            "400mb",
            "request_pool",
            "etl",
            "IMPALA_RETRY_COUNT",
            "1",
            "IMPALA_MAX_RETRY_MEM",
            "0.5");
    connect(impala.url() + ";auth=noSasl", properties).failure(QUERY);
    assertEquals(List.of(400, 512), limits(impala));
    assertEquals("etl", lastAttempt(impala).pool());
  }

  @ParameterizedTest
  @CsvSource({
    "MEM_LIMIT, lots, a size",
    "MEM_LIMIT, 2GiB, a size",
    "MEM_LIMIT, -5, a size",
    "MEM_LIMIT, 1.5, a size",
    "RETRY_COUNT, -1, a whole number",
    "MAX_RETRY_MEM, 500mb, a number of GB",
    "PREDICT_MEM_AUTO, maybe, true or false",
    "IMPALA_QUERY_PORT, 70000, a port",
    "CM_API_HOST, ftp://127.0.0.1, an http",
    "BACK_UP, 127.0.0.1:x, host"
  })
  void aBadValueIsRefusedWhenItIsGiven(String key, String value, String form) throws Exception {
    Impala impala = impala();
    SQLException inUrl = assertFailure(NOT_CONNECTED, () -> connect(impala, key + "=" + value));
    assertEquals(0, impala.server().acceptedConnections());
    SQLException bySet = connect(impala, "").failure("SET " + key + "=" + value);
    for (SQLException refusal : List.of(inUrl, bySet)) {
      assertSays(key + " must be " + form, refusal);
      assertSays("`" + value + "`", refusal);
    }
    assertEquals(List.of(), impala.attempts());
  }

  @Test
  void aSecretIsInNoMessage() throws Exception {
    Impala impala = impala(Release.CURRENT, threeRows().failing("Bad key hunter22 or tiger333"));
    Client client = connect(impala, "CM_API_PASSWORD=hunter22");
    assertLacks("hunter22", client.failure(QUERY));
    assertLacks("hunter22", client.connection.getMetaData().getURL());
    client.run("SET CM_API_PASSWORD=tiger333");
    assertSays("Bad key *** or ***", client.failure(QUERY));
    assertLacks("hunter22", client.failure("SET CM_API_HOST=http://ann:hunter22@127.0.0.1"));
  }

  @Test
  void theManualsUrlIsRefusedForItsMissingSemicolon() {
    SQLException refusal =
        assertFailure(
            NOT_CONNECTED, () -> connect(impala(), "DelegationUID=SomeOneREQUEST_POOL=MyPool"));
    assertSays("`;`", refusal);
    assertSays("REQUEST_POOL", refusal);
  }

  @ParameterizedTest
  @CsvSource({
    "500mb, 500",
    "500MB, 500",
    "2g, 2048",
    "2G, 2048",
    "2gb, 2048",
    "2GB, 2048",
    "1.5g, 1536",
    "4096k, 4",
    "1t, 1048576",
    "3145728, 3",
    "3145728b, 3",
    "0, 0",
    "-1, 0"
  })
  void poolAndLimitTravelInOpenSession(String size, int megabytes) throws Exception {
    Impala impala = impala(Release.V2_5, threeRows());
    connect(impala, "REQUEST_POOL=root.my-pool;MEM_LIMIT=" + size).run(QUERY);
    assertEquals(1, impala.attempts().size());
    assertEquals(List.of(megabytes), limits(impala));
    assertEquals("root.my-pool", lastAttempt(impala).pool());
  }

  @Test
  void dbIsTheFirstDatabaseWhenThePathNamesNone() throws Exception {
    String host = "jdbc:hive2://127.0.0.1:" + impala().port();
    String sql = "select current_database()";
    assertEquals(List.of("default"), connect(host + ";auth=noSasl", Map.of()).column(sql));
    assertEquals(List.of("sales"), connect(host + "/;auth=noSasl;DB=sales", Map.of()).column(sql));
    assertEquals(List.of("hr"), connect(host + "/hr;auth=noSasl;DB=sales", Map.of()).column(sql));
  }
}
