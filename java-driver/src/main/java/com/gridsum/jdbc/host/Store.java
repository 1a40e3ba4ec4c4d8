package com.gridsum.jdbc.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.crypto.SecretKey;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.X509KeyManager;
import javax.security.auth.x500.X500Principal;

/**
 * A trust or key store in a file. It is read at each handshake, so a renewed one counts at once.
 */
public final class Store {
  private static final String[] KEY_TYPES = {"EC", "RSA", "EdDSA"};
  private static final String JCEKS = "JCEKS";
  private static final String JCEKS_FILTER = "jceks.key.serialFilter";

  private final String file;
  private final char[] password;
  private final String type;
  private final String provider;
  final String trustAlgorithm;
  private X509KeyManager keys;

  public Store(String file, String password, String type, String provider, String trustAlgorithm) {
    this.file = file;
    this.password = password == null ? null : password.toCharArray();
    // Either of the two usual types also reads the other.
    this.type = type == null ? KeyStore.getDefaultType() : type;
    this.provider = provider;
    this.trustAlgorithm = trustAlgorithm;
  }

  /** The given store; or else the JVM's key store, or null. */
  public static Store orJvmKeys(Store given) {
    String prefix = "javax.net.ssl.keyStore";
    String file = System.getProperty(prefix);
    if (given != null || file == null) {
      return given;
    }
    return new Store(
        file,
        System.getProperty(prefix + "Password"),
        System.getProperty(prefix + "Type"),
        System.getProperty(prefix + "Provider"),
        null);
  }

  /** A file of Hadoop's credential provider. */
  public static Store jceks(String file, String password) {
    return new Store(file, password, JCEKS, null, null);
  }

  /** The password that Hadoop has stored under this alias, or null. */
  public String secret(String alias) throws GeneralSecurityException, IOException {
    Key key = read().getKey(alias, password);
    return key instanceof SecretKey ? new String(key.getEncoded(), UTF_8) : null;
  }

  private KeyStore read() throws GeneralSecurityException, IOException {
    // Such a file holds serialized objects. From 8u171 on, the JDK lets only keys out of it.
    if (type.equalsIgnoreCase(JCEKS) && Security.getProperty(JCEKS_FILTER) == null) {
      throw new KeyStoreException(
          "this JVM has no security property " + JCEKS_FILTER + ", which Java has from 8u171 on");
    }
    KeyStore store =
        provider == null ? KeyStore.getInstance(type) : KeyStore.getInstance(type, provider);
    try (InputStream bytes = new FileInputStream(file)) {
      store.load(bytes, password);
    }
    return store;
  }

  KeyStore load() throws GeneralSecurityException {
    KeyStore store;
    try {
      store = read();
    } catch (IOException e) {
      throw new KeyStoreException("the store " + file + " cannot be read", e);
    }
    if (store.size() == 0) {
      throw new KeyStoreException(
          "the store " + file + " shows no entry; it may need its password");
    }
    return store;
  }

  private X509KeyManager keys() throws GeneralSecurityException {
    if (keys == null) {
      // This algorithm's aliases are the store's own, and so hold from one reading to the next.
      KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
      factory.init(load(), password);
      keys = (X509KeyManager) factory.getKeyManagers()[0];
    }
    return keys;
  }

  public String aliasFor(List<byte[]> issuers) throws GeneralSecurityException {
    X500Principal[] names = issuers.stream().map(X500Principal::new).toArray(X500Principal[]::new);
    return keys().chooseClientAlias(KEY_TYPES, names, null);
  }

  public X509Certificate[] chain(String alias) throws GeneralSecurityException {
    return keys().getCertificateChain(alias);
  }

  public PrivateKey privateKey(String alias) throws GeneralSecurityException {
    return keys().getPrivateKey(alias);
  }
}
