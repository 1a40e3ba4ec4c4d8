package com.gridsum.jdbc.bridge;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Writes what the library's packet reader reads. */
final class PacketWriter {
  private char[] units = new char[128];
  private int length;

  PacketWriter writeInt(int value) {
    reserve(2);
    units[length++] = (char) (value >>> 16);
    units[length++] = (char) value;
    return this;
  }

  PacketWriter writeLong(long value) {
    return writeInt((int) (value >>> 32)).writeInt((int) value);
  }

  PacketWriter writeFlag(boolean value) {
    return writeInt(value ? 1 : 0);
  }

  PacketWriter writeText(String text) {
    if (text == null) {
      return writeInt(-1);
    }
    writeInt(text.length()).reserve(text.length());
    text.getChars(0, text.length(), units, length);
    length += text.length();
    return this;
  }

  PacketWriter writeTexts(List<String> texts) {
    writeInt(texts.size());
    for (String text : texts) {
      writeText(text);
    }
    return this;
  }

  PacketWriter writeBytes(byte[] bytes) {
    writeInt(bytes.length).reserve(bytes.length / 2 + 1);
    for (int i = 0; i < bytes.length; i += 2) {
      int second = i + 1 < bytes.length ? bytes[i + 1] & 0xff : 0;
      units[length++] = (char) (bytes[i] << 8 | second);
    }
    return this;
  }

  PacketWriter writePacked(char[] packed) {
    reserve(packed.length);
    System.arraycopy(packed, 0, units, length, packed.length);
    length += packed.length;
    return this;
  }

  int length() {
    return length;
  }

  /** Exactly what was written, to go into another packet. */
  char[] packed() {
    return Arrays.copyOf(units, length);
  }

  /** Pools put numbers and booleans into properties, which getProperty would not show. */
  PacketWriter writeProperties(Properties properties) {
    Map<String, String> all = new HashMap<>();
    if (properties != null) {
      for (String name : properties.stringPropertyNames()) {
        all.put(name, properties.getProperty(name));
      }
      for (Map.Entry<Object, Object> entry : properties.entrySet()) {
        all.put(entry.getKey().toString(), entry.getValue().toString());
      }
    }
    writeInt(all.size());
    for (Map.Entry<String, String> entry : all.entrySet()) {
      writeText(entry.getKey()).writeText(entry.getValue());
    }
    return this;
  }

  /** The reader ignores the unused end. */
  char[] units() {
    return units;
  }

  private void reserve(int more) {
    if (units.length - length < more) {
      units = Arrays.copyOf(units, Math.max(Math.addExact(length, more), length + length / 2));
    }
  }
}
