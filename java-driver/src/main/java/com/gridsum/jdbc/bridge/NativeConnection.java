package com.gridsum.jdbc.bridge;

import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** A connection in the core. */
public final class NativeConnection {
  private final Handle handle;
  private final int defaultFetchSize;

  /** Checks the settings, and notes who is asking. Nothing is sent yet. */
  public NativeConnection(String url, Properties properties) throws SQLException {
    HostCallbacks callbacks = new HostCallbacks();
    handle = new Handle(this, Native.create(request(url, properties), callbacks));
    defaultFetchSize = Native.defaultFetchSize(id());
    if (Native.wantsIdentity(id())) {
      callbacks.captureIdentity();
    }
  }

  public void open(int loginSeconds) throws SQLException {
    Wait.forJob(Native.open(id(), loginSeconds));
  }

  /** Closes it without waiting. */
  public void discard() {
    handle.release();
  }

  public boolean isClosed() {
    return Native.isClosed(id());
  }

  public ConnectReport report() throws SQLException {
    return new ConnectReport(new PacketReader(Native.report(id())));
  }

  public String delegationToken(String owner, String renewer) throws SQLException {
    char[] names = new PacketWriter().writeText(owner).writeText(renewer).units();
    return Wait.forJob(Native.delegationToken(id(), names)).readText();
  }

  public String enquoteLiteral(String text) throws SQLException {
    return Wait.forJob(Native.enquoteLiteral(id(), packet(text))).readText();
  }

  public String enquoteName(String name, boolean always) throws SQLException {
    return new PacketReader(Native.enquoteName(id(), packet(name), always)).readText();
  }

  /** Renews the token, or else cancels it. */
  public void updateToken(String token, boolean renew) throws SQLException {
    Wait.forJob(Native.updateToken(id(), packet(token), renew));
  }

  public static DriverPropertyInfo[] propertyInfo(String url, Properties properties)
      throws SQLException {
    PacketReader packet = new PacketReader(Native.propertyInfo(request(url, properties)));
    DriverPropertyInfo[] all = new DriverPropertyInfo[packet.readInt()];
    for (int i = 0; i < all.length; i++) {
      all[i] = new DriverPropertyInfo(packet.readText(), packet.readText());
      all[i].description = packet.readText();
      List<String> choices = packet.readTexts();
      all[i].choices = choices.isEmpty() ? null : choices.toArray(new String[0]);
    }
    return all;
  }

  private static char[] request(String url, Properties properties) throws SQLException {
    NativeConf.ready();
    return new PacketWriter().writeText(url).writeProperties(properties).units();
  }

  long id() {
    return handle.id;
  }

  /** The URL with its secrets hidden. */
  public String shownUrl() throws SQLException {
    return new PacketReader(Native.identity(id())).readText();
  }

  public String user() throws SQLException {
    PacketReader identity = new PacketReader(Native.identity(id()));
    identity.readText();
    return identity.readText();
  }

  /** With null for {@code values}, the text has no parameters. */
  public NativeStatement execute(String sql, Parameter[] values, ExecutionOptions options)
      throws SQLException {
    PacketWriter request = options.packet().writeText(sql).writeFlag(values != null);
    if (values != null) {
      Parameter.writeAll(values, request);
    }
    return new NativeStatement(this, Native.execute(id(), request.units()));
  }

  public NativeStatement describe(String sql, Parameter[] values, ExecutionOptions options)
      throws SQLException {
    PacketWriter request = options.packet().writeText(sql);
    Parameter.writeAll(values, request);
    return new NativeStatement(this, Native.describe(id(), request.units()));
  }

  public NativeStatement executeBatch(List<String> statements, ExecutionOptions options)
      throws SQLException {
    PacketWriter request = options.packet().writeTexts(statements);
    return new NativeStatement(this, Native.executeBatch(id(), request.units()));
  }

  public NativeStatement executeBatch(String sql, ParameterRows rows, ExecutionOptions options)
      throws SQLException {
    PacketWriter request = options.packet().writeText(sql);
    return new NativeStatement(
        this, Native.executePreparedBatch(id(), request.units(), rows.packets()));
  }

  public int parameterCount(String sql) throws SQLException {
    return Native.parameterCount(id(), packet(sql));
  }

  public String nativeSql(String sql) throws SQLException {
    return Wait.forJob(Native.nativeSql(id(), packet(sql))).readText();
  }

  public String schema() throws SQLException {
    return Wait.forJob(Native.schema(id())).readText();
  }

  public void setSchema(String name) throws SQLException {
    Wait.forJob(Native.setSchema(id(), packet(name)));
  }

  public String catalog() throws SQLException {
    return Wait.forJob(Native.catalog(id())).readText();
  }

  public void setCatalog(String name) throws SQLException {
    Wait.forJob(Native.setCatalog(id(), packet(name)));
  }

  public Properties clientInfo() throws SQLException {
    PacketReader pairs = new PacketReader(Native.clientInfo(id()));
    Properties info = new Properties();
    for (int left = pairs.readInt(); left > 0; left--) {
      info.setProperty(pairs.readText(), pairs.readText());
    }
    return info;
  }

  public void setClientInfo(Properties info) throws SQLException {
    Wait.forJob(Native.setClientInfo(id(), new PacketWriter().writeProperties(info).units()));
  }

  private static char[] packet(String text) {
    return new PacketWriter().writeText(text).units();
  }

  public List<String> takeWarnings() throws SQLException {
    return new PacketReader(Native.connectionWarnings(id())).readTexts();
  }

  public boolean isValid(int seconds) throws SQLException {
    return Wait.forJob(Native.isValid(id(), seconds)).readFlag();
  }

  /** What stands for a statement's fetch size while none is set. */
  public int defaultFetchSize() {
    return defaultFetchSize;
  }

  public int networkTimeout() throws SQLException {
    return Native.networkTimeout(id());
  }

  public void setNetworkTimeout(int millis) throws SQLException {
    Native.setNetworkTimeout(id(), millis);
  }

  public boolean autoCommit() throws SQLException {
    return Native.autoCommit(id());
  }

  public void setAutoCommit(boolean on) throws SQLException {
    Native.setAutoCommit(id(), on);
  }

  public void commit() throws SQLException {
    Native.commit(id());
  }

  public void rollback() throws SQLException {
    Native.rollback(id());
  }

  /** An interrupt ends only the wait: the session is closed all the same. */
  public void close() throws SQLException {
    try {
      Wait.forJob(Native.close(id()));
    } catch (SQLException e) {
      if (!Wait.interrupted()) {
        throw e;
      }
    } finally {
      handle.release();
    }
  }

  public void abort() throws SQLException {
    try {
      Native.abort(id());
    } finally {
      handle.release();
    }
  }
}
