package org.apache.hive.jdbc.logs;

/**
 * Where Beeline and Zeppelin show a progress bar. Their method {@code update} takes a Thrift class,
 * which this jar cannot name, so it is found by reflection.
 */
public interface InPlaceUpdateStream {
  EventNotifier getEventNotifier();

  /** Keeps the log and the progress bar from writing over each other. */
  class EventNotifier {
    private volatile boolean barCompleted;
    private volatile boolean logShown;

    public EventNotifier() {}

    public void progressBarCompleted() {
      barCompleted = true;
    }

    public void operationLogShowedToUser() {
      logShown = true;
    }

    public boolean isOperationLogUpdatedAtLeastOnce() {
      return logShown;
    }

    public boolean canOutputOperationLogs() {
      return barCompleted || !logShown;
    }
  }
}
