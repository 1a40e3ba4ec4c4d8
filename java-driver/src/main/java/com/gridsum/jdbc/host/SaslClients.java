package com.gridsum.jdbc.host;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;

/** The JVM's SASL and SPNEGO clients. */
public final class SaslClients extends ByteExchange {
  // The library's operations.
  private static final int EVALUATE = 0;
  private static final int PROTECTION = 1;
  private static final int WRAP = 2;

  private static final String SPNEGO = "1.3.6.1.5.5.2";
  private static final String KERBEROS_PRINCIPAL = "1.2.840.113554.1.2.2.1";

  private final Subject subject;
  private final SaslClient client;

  private SaslClients(
      Subject subject,
      String mechanism,
      String service,
      String host,
      String qop,
      CallbackHandler credentials)
      throws Exception {
    Map<String, String> options = new HashMap<>();
    options.put(Sasl.QOP, qop);
    options.put(Sasl.SERVER_AUTH, "true");
    this.subject = subject;
    client =
        as(
            subject,
            () ->
                Sasl.createSaslClient(
                    new String[] {mechanism}, null, service, host, options, credentials));
  }

  public static ByteExchange kerberos(Subject subject, String service, String host, String qop)
      throws Exception {
    return new SaslClients(subject, "GSSAPI", service, host, qop, null);
  }

  public static ByteExchange digest(String user, String password, String qop) throws Exception {
    CallbackHandler token =
        callbacks -> {
          for (Callback asked : callbacks) {
            if (asked instanceof NameCallback) {
              ((NameCallback) asked).setName(user);
            } else if (asked instanceof PasswordCallback) {
              ((PasswordCallback) asked).setPassword(password.toCharArray());
            } else if (asked instanceof RealmCallback) {
              ((RealmCallback) asked).setText(((RealmCallback) asked).getDefaultText());
            }
          }
        };
    return new SaslClients(null, "DIGEST-MD5", null, "default", qop, token);
  }

  public static byte[] spnegoToken(Subject subject, String principal) throws Exception {
    return as(
        subject,
        () -> {
          GSSManager manager = GSSManager.getInstance();
          GSSName server = manager.createName(principal, new Oid(KERBEROS_PRINCIPAL));
          GSSContext context =
              manager.createContext(server, new Oid(SPNEGO), null, GSSContext.DEFAULT_LIFETIME);
          try {
            // Over HTTP the exchange has one leg.
            context.requestMutualAuth(false);
            return context.initSecContext(new byte[0], 0, 0);
          } finally {
            context.dispose();
          }
        });
  }

  @Override
  synchronized byte[] answer(int operation, byte[] bytes) throws Exception {
    switch (operation) {
      case EVALUATE:
        boolean serverStarts = bytes.length == 0 && !client.hasInitialResponse();
        return serverStarts ? bytes : as(subject, () -> client.evaluateChallenge(bytes));
      case PROTECTION:
        return client.isComplete()
            ? ((String) client.getNegotiatedProperty(Sasl.QOP)).getBytes(US_ASCII)
            : null;
      case WRAP:
        return client.wrap(bytes, 0, bytes.length);
      default:
        return client.unwrap(bytes, 0, bytes.length);
    }
  }

  private static <T> T as(Subject subject, PrivilegedExceptionAction<T> action) throws Exception {
    try {
      return subject == null ? action.run() : Subject.doAs(subject, action);
    } catch (PrivilegedActionException e) {
      throw e.getException();
    }
  }
}
