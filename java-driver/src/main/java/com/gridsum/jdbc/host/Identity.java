package com.gridsum.jdbc.host;

import java.security.AccessController;
import java.util.ArrayList;
import java.util.List;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSCredential;

/** Who the application was when it asked for a connection. */
public final class Identity {
  /** A ticket that ends sooner than this might not last through an authentication. */
  private static final long MARGIN_MILLIS = 5_000;

  private final Subject caller = currentSubject();
  private final HadoopUser hadoop;

  /** The driver's own last login. */
  private Subject own;

  public Identity(ClassLoader application) {
    hadoop = HadoopUser.current(application);
  }

  /** From Java 23 on only the newer method works, and before 18 there is only the older. */
  private static Subject currentSubject() {
    try {
      return (Subject) Subject.class.getMethod("current").invoke(null);
    } catch (ReflectiveOperationException beforeJava18) {
      return Subject.getSubject(AccessController.getContext());
    }
  }

  /** The first that has credentials; null leaves it to the JVM to find some. */
  public synchronized Subject subject(List<Login> logins) throws Exception {
    List<String> tried = new ArrayList<>();
    for (Login login : logins) {
      if (login.source == Login.Source.AMBIENT) {
        if ("false"
            .equalsIgnoreCase(System.getProperty("javax.security.auth.useSubjectCredsOnly"))) {
          return null;
        }
        continue;
      }
      try {
        Subject found = from(login);
        // A caller with a name of its own is never replaced by whoever else has a ticket here.
        if (found != null
            && (lasts(found) || !found.getPrincipals(KerberosPrincipal.class).isEmpty())) {
          return found;
        }
        tried.add(login.toString());
      } catch (LoginException | SecurityException e) {
        if (login.source == Login.Source.KEYTAB) {
          throw new LoginException(login + " gave no ticket: " + e.getMessage());
        }
        tried.add(login + " (" + String.valueOf(e.getMessage()).trim() + ")");
      }
    }
    throw new LoginException(
        "there is no Kerberos ticket in "
            + String.join(", ", tried)
            + "; run kinit, or set kyuubiClientPrincipal and kyuubiClientKeytab");
  }

  private Subject from(Login login) throws Exception {
    if (login.source == Login.Source.HADOOP) {
      return hadoop == null ? null : hadoop.subject();
    } else if (login.source == Login.Source.SUBJECT) {
      return caller;
    }
    if (own == null || !lasts(own)) {
      own = login.perform();
    }
    return own;
  }

  private static boolean lasts(Subject subject) {
    long needed = System.currentTimeMillis() + MARGIN_MILLIS;
    for (KerberosTicket ticket : subject.getPrivateCredentials(KerberosTicket.class)) {
      if (ticket.isCurrent()
          && ticket.getEndTime().toInstant().toEpochMilli() > needed
          && ticket.getServer().getName().startsWith("krbtgt/")) {
        return true;
      }
    }
    return !subject.getPrivateCredentials(GSSCredential.class).isEmpty();
  }

  /** Null if there is none. */
  public String hadoopToken() throws ReflectiveOperationException {
    return hadoop == null ? null : hadoop.hiveToken();
  }
}
