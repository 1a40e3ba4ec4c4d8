package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.host.ByteExchange;
import com.gridsum.jdbc.host.Certificates;
import com.gridsum.jdbc.host.EmbeddedHive;
import com.gridsum.jdbc.host.Identity;
import com.gridsum.jdbc.host.Login;
import com.gridsum.jdbc.host.SaslClients;
import com.gridsum.jdbc.host.Store;
import java.net.InetAddress;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Answers the library's calls for one connection. The library holds it strongly, so it must not
 * refer to the connection, which could then never be reclaimed.
 */
final class HostCallbacks {
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private volatile Identity identity;

  /** Called on the application's thread, so that a later reconnect has the same identity. */
  void captureIdentity() {
    identity = new Identity(loader);
  }

  /** Called by the library. The answer is a packet or a {@link ByteExchange}. */
  Object answer(char[] request) {
    PacketReader packet = new PacketReader(request);
    return ByteExchange.asApplication(loader, () -> answer(packet.readText(), packet));
  }

  private Object answer(String name, PacketReader in) throws Exception {
    PacketWriter out = new PacketWriter();
    switch (name) {
      case "checkChain":
        Certificates.checkChain(store(in), blobs(in));
        return out.units();
      case "names":
        X509Certificate certificate = Certificates.parse(in.readBytes());
        out.writeTexts(Certificates.names(certificate, Certificates.DNS_NAME));
        out.writeTexts(Certificates.names(certificate, Certificates.IP_ADDRESS));
        return out.writeText(Certificates.commonName(certificate)).units();
      case "verify":
        return out.writeFlag(
                Certificates.verify(
                    in.readText(), in.readText(), in.readBytes(), in.readBytes(), in.readBytes()))
            .units();
      case "ownKey":
        return ownKey(Store.orJvmKeys(store(in)), blobs(in), out).units();
      case "sign":
        Store keys = Store.orJvmKeys(store(in));
        return out.writeBytes(
                Certificates.sign(
                    keys.privateKey(in.readText()), in.readText(), in.readText(), in.readBytes()))
            .units();
      case "canonicalName":
        return out.writeText(InetAddress.getByName(in.readText()).getCanonicalHostName()).units();
      case "kerberos":
        return SaslClients.kerberos(
            identity.subject(logins(in)), in.readText(), in.readText(), in.readText());
      case "spnego":
        return out.writeBytes(SaslClients.spnegoToken(identity.subject(logins(in)), in.readText()))
            .units();
      case "digest":
        return SaslClients.digest(in.readText(), in.readText(), in.readText());
      case "hadoopToken":
        return out.writeText(identity.hadoopToken()).units();
      case "embedded":
        Map<String, String> confs = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
          confs.put(in.readText(), in.readText());
        }
        return EmbeddedHive.start(confs);
      default:
        throw new IllegalArgumentException(name);
    }
  }

  private static PacketWriter ownKey(Store keys, List<byte[]> issuers, PacketWriter out)
      throws Exception {
    String alias = keys == null ? null : keys.aliasFor(issuers);
    out.writeText(alias);
    if (alias == null) {
      return out;
    }
    X509Certificate[] chain = keys.chain(alias);
    out.writeText(chain[0].getPublicKey().getAlgorithm());
    out.writeInt(Certificates.curveBits(chain[0])).writeInt(chain.length);
    for (X509Certificate link : chain) {
      out.writeBytes(link.getEncoded());
    }
    return out;
  }

  private static Store store(PacketReader in) {
    String file = in.readText();
    return file == null
        ? null
        : new Store(file, in.readText(), in.readText(), in.readText(), in.readText());
  }

  private static List<byte[]> blobs(PacketReader in) {
    List<byte[]> all = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      all.add(in.readBytes());
    }
    return all;
  }

  private static List<Login> logins(PacketReader in) {
    List<Login> all = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      all.add(new Login(Login.Source.valueOf(in.readText()), in.readText(), in.readText()));
    }
    return all;
  }
}
