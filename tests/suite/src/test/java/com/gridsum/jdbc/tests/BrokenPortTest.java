package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.DriverManager;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Ports that answer the first words wrongly. Unless it is cut, each then stays open and silent. */
class BrokenPortTest {
  private static final String SASL = ";auth=plain";
  private static final String BARE = ";auth=noSasl";
  private static final String HTTP = ";transportMode=http";
  private static final String ZOOKEEPER = ";serviceDiscoveryMode=zooKeeper";

  private static final String CHUNKED = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
  private static final String REPLY = "\200\1\0\2" + sized("OpenSession") + number(0);
  private static final String NESTED = REPLY + "\14\0\0".repeat(100);
  private static final String HUGE_TEXT = REPLY + "\13\0\0" + number(Integer.MAX_VALUE);

  private static String number(int value) {
    return new String(ByteBuffer.allocate(4).putInt(value).array(), ISO_8859_1);
  }

  private static String sized(String bytes) {
    return number(bytes.length()) + bytes;
  }

  private static String chunk(String bytes) {
    return Integer.toHexString(bytes.length()) + "\r\n" + bytes + "\r\n";
  }

  private static void assertRefused(String keys, String bytes, String why) throws IOException {
    assertRefused(keys, bytes, false, why);
  }

  private static void assertRefused(String keys, String bytes, boolean isCut, String why)
      throws IOException {
    try (RawServer server =
        new RawServer(
            client -> {
              client.getInputStream().read();
              client.getOutputStream().write(bytes.getBytes(ISO_8859_1));
              if (isCut) {
                client.shutdownOutput();
              }
              RawServer.ignore(client.getInputStream());
            })) {
      String url = server.url() + ";loginTimeout=20" + keys;
      assertSays(why, assertFailure(NOT_CONNECTED, () -> DriverManager.getConnection(url)));
    }
  }

  @Test
  void sasl() throws IOException {
    assertRefused(SASL, "\5" + number((1 << 20) + 1), "does not speak SASL");
    assertRefused(SASL, "\5" + number(10) + "short", true, "ended the SASL authentication");
    assertRefused(SASL, "\2" + sized("more"), "past its end");
  }

  @Test
  void bareThrift() throws IOException {
    assertRefused(BARE, NESTED, "nest too deeply");
    assertRefused(BARE, HUGE_TEXT, "limit of 1073741824 bytes");
    assertRefused(BARE, REPLY, true, "the server closed it");
  }

  @Test
  void httpBodiesAreRefusedBeforeTheyEnd() throws IOException {
    assertRefused(HTTP, CHUNKED + chunk("<html>"), "not binary Thrift");
    assertRefused(HTTP, CHUNKED + chunk(NESTED), "nest too deeply");
    assertRefused(HTTP, CHUNKED + chunk(HUGE_TEXT), "limit of 1073741824 bytes");
    assertRefused(HTTP, CHUNKED + chunk(REPLY + "\0more"), "not one whole message");
    assertRefused(
        HTTP, "HTTP/1.1 200 OK\r\nContent-Length: 9999999999\r\n\r\n", "limit of 1073741824 bytes");
  }

  @Test
  void httpThatEndsEarlyOrHasTooLongAHead() throws IOException {
    assertRefused(HTTP, CHUNKED + chunk(REPLY) + chunk(""), "not one whole message");
    assertRefused(HTTP, CHUNKED + chunk(REPLY), true, "broke");
    assertRefused(HTTP, "HTTP/1.1 200 OK\r\n" + "A: b\r\n".repeat(101), "too large");
    assertRefused(HTTP, "HTTP/1.1 200 OK\r\nA: " + "b".repeat(1 << 20), "too large");
  }

  @Test
  void moreHeadersThanARequestHolds() throws IOException {
    String headers =
        IntStream.range(0, 40_000)
            .mapToObj(n -> ";http.header.h" + n + "=v")
            .collect(Collectors.joining());
    assertRefused(HTTP + headers, CHUNKED, "more than 1000 http.header keys");
  }

  @Test
  void zooKeeper() throws IOException {
    String hello = sized("\0".repeat(37));
    String success = "\0".repeat(16);
    String oneChild = hello + sized(success + number(1) + sized("serverUri=h:1"));
    assertRefused(ZOOKEEPER, hello + number(-1), "longer than 4194304 bytes");
    assertRefused(ZOOKEEPER, oneChild + number(1 << 20), "longer than 65536 bytes");
    assertRefused(ZOOKEEPER, oneChild + sized(success + number(99)), "does not speak ZooKeeper");
    assertRefused(ZOOKEEPER, oneChild + number(99), true, "ZooKeeper cannot be read");
    assertRefused(
        ZOOKEEPER, hello + sized(success + number(Integer.MAX_VALUE)), "ZooKeeper cannot be read");
  }
}
