package com.gridsum.jdbc.host;

import java.awt.Desktop;
import java.io.IOException;
import java.net.URI;

/** The desktop's browser. A class of its own, since a trimmed runtime has no {@code java.awt}. */
public final class Browser {
  private Browser() {}

  /** Throws if there is no desktop, or it has no browser. */
  public static void open(String address) throws IOException {
    Desktop.getDesktop().browse(URI.create(address));
  }
}
