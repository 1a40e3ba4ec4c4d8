package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.QueryProgress;
import java.util.ArrayList;
import java.util.List;

/** A statement's progress, with the lines of the server's own progress bar if it sends any. */
public final class ProgressReport {
  public final QueryProgress progress;

  /** Null, like the footer, if the server sends no such lines. */
  public final List<String> headers;

  public final List<List<String>> rows = new ArrayList<>();
  public final String footer;
  public final long startMillis;

  ProgressReport(PacketReader packet) {
    QueryProgress.Stage stage = QueryProgress.Stage.valueOf(packet.readText());
    progress = new QueryProgress(stage, Double.longBitsToDouble(packet.readLong()));
    boolean hasTable = packet.readFlag();
    headers = hasTable ? packet.readTexts() : null;
    for (int left = hasTable ? packet.readInt() : 0; left > 0; left--) {
      rows.add(packet.readTexts());
    }
    footer = hasTable ? packet.readText() : null;
    startMillis = hasTable ? packet.readLong() : 0;
  }
}
