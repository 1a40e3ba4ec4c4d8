package com.gridsum.jdbc.host;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Hive's server inside this JVM, by reflection on the application's own Hive jars. */
public final class EmbeddedHive extends ByteExchange {
  private static final String SERVICE =
      "org.apache.hive.service.cli.thrift.EmbeddedThriftBinaryCLIService";

  private final ExecutorService thread;
  private final Object processor;
  private final Method process;
  private final Constructor<?> transport;
  private final Constructor<?> protocol;

  private EmbeddedHive(Class<?> serviceType, Map<String, String> confs, ExecutorService thread)
      throws ReflectiveOperationException {
    this.thread = thread;
    Object service = serviceType.getConstructor().newInstance();
    Class<?> confType = load("org.apache.hadoop.hive.conf.HiveConf");
    Object conf = confType.getConstructor().newInstance();
    for (Map.Entry<String, String> entry : confs.entrySet()) {
      confType
          .getMethod("set", String.class, String.class)
          .invoke(conf, entry.getKey(), entry.getValue());
    }
    serviceType.getMethod("init", confType).invoke(service, conf);
    Class<?> calls = callsOf(serviceType);
    processor =
        load(calls.getEnclosingClass().getName() + "$Processor")
            .getConstructor(calls)
            .newInstance(service);
    Class<?> protocolType = load("org.apache.thrift.protocol.TProtocol");
    process = processor.getClass().getMethod("process", protocolType, protocolType);
    transport =
        load("org.apache.thrift.transport.TIOStreamTransport")
            .getConstructor(InputStream.class, OutputStream.class);
    protocol =
        load("org.apache.thrift.protocol.TBinaryProtocol")
            .getConstructor(load("org.apache.thrift.transport.TTransport"));
  }

  public static ByteExchange start(Map<String, String> confs)
      throws ExecutionException, InterruptedException {
    Class<?> service;
    try {
      service = load(SERVICE);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(
          "the URL names no host, which stands for Hive's embedded server;"
              + " name a host, or put hive-service on the class path",
          e);
    }
    ExecutorService thread = ownThread();
    return thread.submit(() -> new EmbeddedHive(service, confs, thread)).get();
  }

  /**
   * Hive keeps a metastore client for each thread that calls it, and the library's threads are new
   * to the JVM at each call. Hive's own threads take after this one, and so let the JVM exit.
   */
  private static ExecutorService ownThread() {
    ThreadFactory daemons =
        work -> {
          Thread daemon = new Thread(work, "gs-jdbc-embedded-hive");
          daemon.setDaemon(true);
          return daemon;
        };
    return new ThreadPoolExecutor(0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), daemons);
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
  }

  /** TCLIService.Iface, whose package depends on Hive's version. */
  private static Class<?> callsOf(Class<?> service) throws ClassNotFoundException {
    for (Class<?> implemented : service.getInterfaces()) {
      if (implemented.getName().endsWith(".TCLIService$Iface")) {
        return implemented;
      }
    }
    if (service.getSuperclass() == null) {
      throw new ClassNotFoundException("TCLIService");
    }
    return callsOf(service.getSuperclass());
  }

  @Override
  byte[] answer(int operation, byte[] call) throws Exception {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    Object wire =
        protocol.newInstance(transport.newInstance(new ByteArrayInputStream(call), reply));
    thread.submit(() -> process.invoke(processor, wire, wire)).get();
    return reply.toByteArray();
  }
}
