package com.gridsum.jdbc.host;

import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** What a {@link java.net.Socket} of this JVM would do about SOCKS. */
public final class SocksSettings {
  private static final String JDK_SELECTOR = "sun.net.spi.DefaultProxySelector";

  private SocksSettings() {}

  /** False if every socket is sure to be direct. */
  public static boolean mayApply() {
    ProxySelector selector = ProxySelector.getDefault();
    return selector != null
        && (!selector.getClass().getName().equals(JDK_SELECTOR)
            || System.getProperty("socksProxyHost") != null
            || Boolean.getBoolean("java.net.useSystemProxies")
            // Only the selector knows what the JDK's net.properties says. Nothing is looked up.
            || select("any.invalid", 1).get(0) != null);
  }

  /** The proxies to try for this server. Null stands for none, as any other kind of proxy does. */
  public static List<InetSocketAddress> select(String host, int port) {
    ProxySelector selector = ProxySelector.getDefault();
    List<InetSocketAddress> ways = new ArrayList<>();
    if (selector != null) {
      String literal = host.indexOf(':') < 0 ? host : "[" + host + "]";
      for (Proxy proxy : selector.select(URI.create("socket://" + literal + ":" + port))) {
        boolean isSocks = proxy != null && proxy.type() == Proxy.Type.SOCKS;
        ways.add(isSocks ? (InetSocketAddress) proxy.address() : null);
      }
    }
    return ways;
  }

  public static boolean isVersion4() {
    return Integer.getInteger("socksProxyVersion", 5) == 4;
  }

  /** The JDK's documented sources, in its order. */
  public static PasswordAuthentication credentials(String host, int port) {
    PasswordAuthentication given =
        Authenticator.requestPasswordAuthentication(
            host,
            new InetSocketAddress(host, port).getAddress(),
            port,
            "SOCKS5",
            "SOCKS authentication",
            null);
    if (given != null) {
      return given;
    }
    return new PasswordAuthentication(
        System.getProperty("java.net.socks.username", System.getProperty("user.name")),
        System.getProperty("java.net.socks.password", "").toCharArray());
  }
}
