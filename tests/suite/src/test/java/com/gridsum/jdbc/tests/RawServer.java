package com.gridsum.jdbc.tests;

import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;

/** A loopback port whose bytes a test writes itself. */
final class RawServer implements AutoCloseable {
  interface Conversation {
    void hold(Socket client) throws IOException;
  }

  private interface Work {
    void run() throws IOException;
  }

  private final ServerSocket socket = new ServerSocket();

  RawServer(Conversation conversation) throws IOException {
    socket.bind(Loopback.freshAddress());
    untilClosed(
        () -> {
          while (true) {
            Socket client = socket.accept();
            untilClosed(
                () -> {
                  try (client) {
                    client.setTcpNoDelay(true);
                    conversation.hold(client);
                  }
                });
          }
        });
  }

  /** Sends these bytes to each client, whatever it says. */
  static RawServer answering(byte[] bytes) throws IOException {
    return new RawServer(
        client -> {
          client.getOutputStream().write(bytes);
          ignore(client.getInputStream());
        });
  }

  static void ignore(InputStream requests) throws IOException {
    requests.transferTo(OutputStream.nullOutputStream());
  }

  /** A socket to the server, to which all requests are passed on. */
  static Socket forward(InputStream requests, ScriptedServer server) throws IOException {
    Socket upstream = Loopback.connect(server.port());
    upstream.setTcpNoDelay(true);
    untilClosed(
        () -> {
          try (upstream) {
            requests.transferTo(upstream.getOutputStream());
          }
        });
    return upstream;
  }

  int port() {
    return socket.getLocalPort();
  }

  String url() {
    return Loopback.url(port());
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private static void untilClosed(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Every socket's thread ends this way.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
