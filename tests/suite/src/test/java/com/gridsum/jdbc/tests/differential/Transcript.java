package com.gridsum.jdbc.tests.differential;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** What one driver answered, by the name of the case. */
final class Transcript {
  private static final String FAILURE = "fails ";

  private final Map<String, String> answers = new TreeMap<>();

  static Transcript read(Path file) throws IOException {
    Transcript transcript = new Transcript();
    transcript.answers.putAll(load(file));
    return transcript;
  }

  void write(Path file) throws IOException {
    store(answers, file);
  }

  void add(String name, String answer) {
    if (answers.put(name, answer) != null) {
      throw new AssertionError("Two cases are named " + name);
    }
  }

  void addFailure(String name, Throwable failure) {
    String kind =
        failure instanceof SQLException sql ? sql.getSQLState() : failure.getClass().getName();
    add(name, FAILURE + kind + ": " + String.valueOf(failure.getMessage()).replace('\n', ' '));
  }

  int size() {
    return answers.size();
  }

  boolean succeeded(String name) {
    return answers.containsKey(name) && !answers.get(name).startsWith(FAILURE);
  }

  List<String> successes() {
    return answers.keySet().stream().filter(this::succeeded).toList();
  }

  /** A case is absent when the driver lacks the method, or the result that it is about. */
  String answer(String name) {
    return answers.getOrDefault(name, "absent");
  }

  static Map<String, String> load(Path file) throws IOException {
    Properties entries = new Properties();
    try (Reader text = Files.newBufferedReader(file)) {
      entries.load(text);
    }
    Map<String, String> map = new TreeMap<>();
    entries.stringPropertyNames().forEach(name -> map.put(name, entries.getProperty(name)));
    return map;
  }

  static void store(Map<String, String> map, Path file) throws IOException {
    Properties entries = new Properties();
    entries.putAll(map);
    try (Writer text = Files.newBufferedWriter(file)) {
      entries.store(text, null);
    }
  }
}
