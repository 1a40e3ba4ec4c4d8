package org.apache.hive.jdbc;

import com.gridsum.jdbc.QueryProgress;
import com.gridsum.jdbc.bridge.DriverLog;
import com.gridsum.jdbc.bridge.ProgressReport;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.logging.Level;
import org.apache.hive.jdbc.logs.InPlaceUpdateStream;

/**
 * Feeds Beeline's or Zeppelin's progress bar. Their {@code update} takes a Thrift class, which
 * comes from their own jars and so is known here only by reflection.
 */
final class ProgressBar {
  private static final int IN_PROGRESS = 0;
  private static final int COMPLETE = 1;

  private final InPlaceUpdateStream stream;

  ProgressBar(InPlaceUpdateStream stream) {
    this.stream = stream;
  }

  /** Beeline holds its log back until the bar is complete, or it knows that there is none. */
  void show(ProgressReport report) {
    QueryProgress.Stage stage = report.progress.getStage();
    boolean hasEnded = stage == QueryProgress.Stage.FETCHING || stage == QueryProgress.Stage.ENDED;
    try {
      if (report.headers != null) {
        update(report, hasEnded ? COMPLETE : IN_PROGRESS);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // A picture must not fail the statement.
      DriverLog.logger().log(Level.FINE, "The progress bar could not be updated", e);
    }
    InPlaceUpdateStream.EventNotifier notifier = stream.getEventNotifier();
    if (notifier != null && (hasEnded || report.headers == null)) {
      notifier.progressBarCompleted();
    }
  }

  private void update(ProgressReport report, int status) throws ReflectiveOperationException {
    for (Method update : stream.getClass().getMethods()) {
      if (update.getName().equals("update") && update.getParameterCount() == 1) {
        Class<?> response = update.getParameterTypes()[0];
        Class<?> statuses = response.getMethod("getStatus").getReturnType();
        Constructor<?> make =
            response.getConstructor(
                List.class, List.class, double.class, statuses, String.class, long.class);
        update.setAccessible(true);
        update.invoke(
            stream,
            make.newInstance(
                report.headers,
                report.rows,
                report.progress.getFraction().orElse(0),
                statuses.getMethod("findByValue", int.class).invoke(null, status),
                report.footer,
                report.startMillis));
      }
    }
  }
}
