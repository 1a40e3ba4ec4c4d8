package com.gridsum.jdbc.tests.security;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.impala.GridSumJDBCConf;
import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.Gateway;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.Replies;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.TlsFront;
import com.gridsum.jdbc.tests.Background;
import com.gridsum.jdbc.tests.DriverJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every secret in the table of settings, given in every way, stays out of all that is shown. */
class SecretsTest {
  private static final String SECRET = "Zq7hush9Xv";

  /** Where a URL may have a key, then slips of the hand. The parts are URL, key and value. */
  private static final List<String> URL_FORMS =
      List.of(
          "%s;%s=%s",
          "%s?%s=%s",
          "%s#%s=%s",
          "%s;AuthMech=3;%s=%s",
          "%s;%s=x%%3B%s",
          "%s;%s=x?%s",
          "%s;%s=x#%s",
          "%s;%s=x;%s",
          "%s;%s=%s;fetchSize=many",
          "%s;%2$s=%3$s;%2$s=other%3$s",
          "%s;fetchSize=5 %s=%s",
          "%s;fetchSize=5,%s=%s",
          "%s;applicationName=a&%s=%s",
          "%s;%s:%s",
          "%s;%s %s");

  private final SecretWatcher onlooker = new SecretWatcher();

  @AfterEach
  void nothingShownHoldsASecret() {
    onlooker.close();
    String basic = Gateway.basic("anonymous:" + SECRET).substring("Basic ".length());
    List<String> secrets = List.of("hush", Authority.PASSWORD, basic);
    assertEquals(List.of(), onlooker.textsWithAnyOf(secrets));
  }

  /** The reference page is made from the table, and has the aliases that getPropertyInfo lacks. */
  private static Set<String> secretKeys() throws Exception {
    Set<String> keys = new TreeSet<>();
    for (String row :
        Files.readAllLines(DriverJar.path().resolve("../../../docs/settings.md").normalize())) {
      if (row.contains("| secret text |")) {
        Pattern.compile("`([^`]+)`")
            .matcher(row.substring(0, row.indexOf("| secret text |")))
            .results()
            .forEach(name -> keys.add(name.group(1).replace("*", "X-Key")));
      }
    }
    assertTrue(keys.containsAll(List.of("PWD", "jwt", "http.cookie.X-Key")), keys.toString());
    for (DriverPropertyInfo info : new HiveDriver().getPropertyInfo("jdbc:hive2://", null)) {
      boolean soundsSecret = info.name.matches("(?i).*(password|pwd|secret|token).*");
      assertFalse(soundsSecret && !keys.contains(info.name), info.name + " is not marked secret");
    }
    keys.addAll(List.of("storePasswordPath", "fs.s3a.secret.key", "SSP_my.token"));
    return keys;
  }

  private void giveEverySecretTo(String url) throws Exception {
    for (String key : secretKeys()) {
      for (String form : URL_FORMS) {
        onlooker.use(form.formatted(url, key, SECRET), new Properties());
      }
      for (String prefix : List.of("", "hiveconf:", "hivevar:")) {
        Properties properties = new Properties();
        properties.setProperty(prefix + key, SECRET);
        onlooker.use(url, properties);
      }
    }
  }

  @Test
  void whenTheServerRepeatsThemInItsErrors() throws Exception {
    try (ScriptedServer server = ScriptedServer.start(new Indiscreet(true))) {
      giveEverySecretTo(server.url());
    }
    assertTrue(onlooker.saw("You gave ***"));
    assertTrue(onlooker.saw(SecretWatcher.CONNECTED));
  }

  @Test
  void norDoesTheValueOfAnyServerSettingOrVariable() throws Exception {
    for (boolean opens : new boolean[] {true, false}) {
      try (ScriptedServer server = ScriptedServer.start(new Indiscreet(opens))) {
        for (String key : List.of("fs.azure.account.key.a", "fs.azure.sas.c", "api_key", "plain")) {
          for (String before : List.of(";", "?", "#", "?a=1&", ";AuthMech=3;", ";SSP_")) {
            onlooker.use(server.url() + before + key + "=" + SECRET, new Properties());
          }
        }
      }
    }
    assertTrue(onlooker.saw("?plain=***"));
  }

  @Test
  void whenTheSessionIsRefused() throws Exception {
    try (ScriptedServer server = ScriptedServer.start(new Indiscreet(false))) {
      giveEverySecretTo(server.url());
    }
    assertTrue(onlooker.saw("You gave ***"));
    assertFalse(onlooker.saw(SecretWatcher.CONNECTED));
  }

  @Test
  void whenNoServerListensAndWhenTheNextOneIsTaken() throws Exception {
    String dead = Loopback.url(Loopback.freePort());
    giveEverySecretTo(dead);
    assertTrue(onlooker.saw("refused"));
    try (ScriptedServer backup = ScriptedServer.start(new Indiscreet(true))) {
      giveEverySecretTo(dead + ";BACK_UP=" + Loopback.HOST + ":" + backup.port());
      Background.eventually("a record of the switch", () -> onlooker.saw("log: Connected to"));
    }
  }

  @Test
  void overHttpWhenAGatewayRefusesOrRedirects() throws Exception {
    try (Gateway gateway = new Gateway(Loopback.freePort())) {
      String url = Loopback.url(gateway.port()) + ";transportMode=http;httpPath=" + Gateway.PATH;
      Map<String, String> headers =
          Map.of(
              "Set-Cookie",
              "hive.server2.auth=" + SECRET,
              "Location",
              "ftp://ana:" + SECRET + "@" + Loopback.HOST + "/login?token=" + SECRET);
      gateway.refuse(request -> new Gateway.Refusal(401, headers));
      giveEverySecretTo(url);
      gateway.refuse(request -> new Gateway.Refusal(307, headers));
      onlooker.use(url + ";password=" + SECRET, new Properties());
      assertTrue(
          gateway.requests().stream()
              .anyMatch(request -> ("Bearer " + SECRET).equals(request.header("Authorization"))));
    }
    assertTrue(onlooker.saw("HTTP 401"));
    assertTrue(onlooker.saw("HTTP 307"));
  }

  @Test
  void underTlsWithRightAndWrongStorePasswords() throws Exception {
    Authority authority = Authority.shared();
    try (ScriptedServer server = ScriptedServer.start(new Indiscreet(true));
        TlsFront front = new TlsFront(server.port(), Authority.Holder.SERVER, "TLSv1.3")) {
      String url =
          "jdbc:hive2://localhost:%d/;ssl=true;sslTrustStore=%s;sslKeyStore=%s"
              .formatted(
                  front.port(),
                  authority.trustStore("JKS"),
                  authority.keyStore(Authority.Holder.EC_CLIENT, "JKS"));
      for (String trust : List.of(Authority.PASSWORD, SECRET)) {
        for (String key : List.of(Authority.PASSWORD, SECRET)) {
          onlooker.use(
              url + ";trustStorePassword=" + trust + ";keyStorePassword=" + key, new Properties());
        }
      }
    }
    assertTrue(onlooker.saw(SecretWatcher.CONNECTED));
    assertTrue(onlooker.saw("password was incorrect"));
  }

  @Test
  void whenTheyStandWhereTheHostOrDatabaseShould() throws Exception {
    try (ScriptedServer server = ScriptedServer.start(new Indiscreet(true))) {
      String host = Loopback.HOST + ":" + server.port();
      for (String key : secretKeys()) {
        for (String form : List.of("%s:%s=%s", "%s,%s=%s:x", "%s/db&%s=%s", "%s/%s=%s")) {
          onlooker.use("jdbc:hive2://" + form.formatted(host, key, SECRET), new Properties());
        }
      }
      onlooker.use("jdbc:hive2://ana:" + SECRET + "@" + host + "/", new Properties());
    }
    assertTrue(onlooker.saw("SQL"));
  }

  @Test
  void whenSetOrConfPropertiesGivesThem(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("conf.properties");
    String line = "connection.default.cm.password=" + SECRET;
    try (ScriptedServer server = ScriptedServer.start(new Indiscreet(true))) {
      for (String text : List.of(line + "\\uZZ", line + "\ufffd", line)) {
        onlooker.watch(() -> GridSumJDBCConf.reLoad(Files.writeString(file, text).toString()));
        onlooker.use(
            server.url(),
            new Properties(),
            "SET CM_API_PASSWORD=" + SECRET,
            "SET CM_API_PASSWORD='" + SECRET,
            "SET CM_API_PASSWORD",
            "SET");
      }
    } finally {
      GridSumJDBCConf.reLoad(Files.writeString(file, "").toString());
    }
    assertTrue(onlooker.saw("malformed"));
    assertTrue(onlooker.saw(SecretWatcher.CONNECTED));
  }

  @Test
  void norDoTheSecretsOfHandles() throws Exception {
    List<THandleIdentifier> handles = new ArrayList<>();
    try (ScriptedServer server = ScriptedServer.start(new Indiscreet(true))) {
      onlooker.use(server.url(), new Properties());
      server
          .requests(TExecuteStatementReq.class)
          .forEach(request -> handles.add(request.getSessionHandle().getSessionId()));
      server
          .requests(TGetOperationStatusReq.class)
          .forEach(request -> handles.add(request.getOperationHandle().getOperationId()));
    }
    assertTrue(Set.copyOf(handles).size() > 2);
    for (THandleIdentifier handle : handles) {
      byte[] secret = handle.getSecret();
      List<String> spellings =
          List.of(
              HexFormat.of().formatHex(secret, 4, 8),
              Base64.getEncoder().encodeToString(secret).substring(0, 10),
              Arrays.toString(secret));
      assertEquals(List.of(), onlooker.textsWithAnyOf(spellings));
    }
  }

  /** Puts the password and the settings that it was sent into its errors. */
  private static final class Indiscreet extends HiveHandler {
    private final boolean opensSessions;
    private volatile String password;
    private volatile String gossip;

    Indiscreet(boolean opensSessions) {
      this.opensSessions = opensSessions;
    }

    @Override
    public boolean isValidLogin(String user, String given) {
      password = given;
      return true;
    }

    @Override
    public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
      gossip = "You gave " + password + " and " + request.getConfiguration();
      if (!opensSessions) {
        return new TOpenSessionResp(Replies.error(gossip), request.getClient_protocol());
      }
      return super.openSession(request);
    }

    @Override
    protected Answer answer(String sql) {
      return sql.equals(SecretWatcher.FAILING)
          ? Answer.update(0).thenFailing(gossip, "HY000", 1)
          : super.answer(sql);
    }
  }
}
