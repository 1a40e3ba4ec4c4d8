package com.gridsum.jdbc.result;

import com.gridsum.jdbc.Errors;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds a column by its label. Programs pass the same few string objects for every row, so each
 * spelling is remembered in an open hash table, where it is found again by identity.
 */
final class Labels {
  private final Column[] columns;
  private final Map<String, Integer> byFoldedLabel;
  private final String[] spellings;
  private final int[] numbers;
  private int remembered;

  Labels(Column[] columns) {
    this.columns = columns;
    byFoldedLabel = index(columns);
    int slots = Integer.highestOneBit(Math.max(columns.length, 16)) * 8;
    spellings = new String[slots];
    numbers = new int[slots];
  }

  /** The column's number, from 1. */
  @SuppressWarnings("ReferenceEquality")
  int find(String label) throws SQLException {
    if (label == null) {
      throw Errors.badArgument("A column label cannot be null");
    }
    int slot = label.hashCode() & (spellings.length - 1);
    return spellings[slot] == label ? numbers[slot] : probe(label, slot);
  }

  private int probe(String label, int firstSlot) throws SQLException {
    int slot = firstSlot;
    for (; spellings[slot] != null; slot = (slot + 1) & (spellings.length - 1)) {
      if (spellings[slot].equals(label)) {
        return numbers[slot];
      }
    }
    int number = search(label);
    if (++remembered > spellings.length / 2) {
      Arrays.fill(spellings, null);
      remembered = 1;
      slot = firstSlot;
    }
    spellings[slot] = label;
    numbers[slot] = number;
    return number;
  }

  private int search(String label) throws SQLException {
    Integer number = byFoldedLabel.get(folded(label));
    if (number == null) {
      throw Errors.noSuchLabel(
          label, Arrays.stream(columns).map(column -> column.label).collect(Collectors.toList()));
    }
    return number;
  }

  /** A whole label beats the part after a dot, wherever the two columns stand. */
  private static Map<String, Integer> index(Column[] columns) {
    Map<String, Integer> numbers = new HashMap<>(columns.length * 3);
    for (int i = 0; i < columns.length; i++) {
      numbers.putIfAbsent(folded(columns[i].label), i + 1);
    }
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].name.length() < columns[i].label.length()) {
        numbers.putIfAbsent(folded(columns[i].name), i + 1);
      }
    }
    return numbers;
  }

  /** Letter by letter, as equalsIgnoreCase compares: a string's own folding makes ss of ß. */
  private static String folded(String label) {
    char[] letters = label.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = Character.toLowerCase(Character.toUpperCase(letters[i]));
    }
    return new String(letters);
  }
}
