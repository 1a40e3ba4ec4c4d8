package com.gridsum.jdbc.host;

import java.lang.reflect.Method;
import java.util.Collection;
import javax.security.auth.Subject;

/** Hadoop's UserGroupInformation, by reflection, since only some applications have it. */
final class HadoopUser {
  private static final String CLASS = "org.apache.hadoop.security.UserGroupInformation";
  private static final String TOKEN_SERVICE = "hiveserver2ClientToken";

  private final Class<?> type;
  private final Object user;

  private HadoopUser(Class<?> type) throws ReflectiveOperationException {
    this.type = type;
    user = type.getMethod("getCurrentUser").invoke(null);
  }

  /**
   * The user of the calling thread, doAs included; null without a Hadoop that works in this JVM.
   */
  static HadoopUser current(ClassLoader application) {
    try {
      return new HadoopUser(
          Class.forName(
              CLASS, true, application == null ? HadoopUser.class.getClassLoader() : application));
    } catch (ReflectiveOperationException | LinkageError absent) {
      return null;
    }
  }

  /** With a fresh ticket, if the user has logged in from a keytab. */
  Subject subject() throws ReflectiveOperationException {
    if (type.getMethod("getRealUser").invoke(user) != null) {
      // Authenticating with any other ticket would run the statements as someone else.
      throw new IllegalStateException(
          "Hadoop's current user is a proxy user, which has no ticket;"
              + " connect as the real user and set hive.server2.proxy.user");
    }
    type.getMethod("checkTGTAndReloginFromKeytab").invoke(user);
    Method subject = type.getDeclaredMethod("getSubject");
    subject.setAccessible(true);
    return (Subject) subject.invoke(user);
  }

  String hiveToken() throws ReflectiveOperationException {
    for (Object token : (Collection<?>) type.getMethod("getTokens").invoke(user)) {
      if (call(token, "getService").equals(TOKEN_SERVICE)) {
        return call(token, "encodeToUrlString");
      }
    }
    return null;
  }

  private static String call(Object token, String method) throws ReflectiveOperationException {
    return token.getClass().getMethod(method).invoke(token).toString();
  }
}
