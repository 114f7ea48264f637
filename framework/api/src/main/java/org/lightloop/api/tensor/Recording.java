package org.lightloop.api.tensor;

import java.util.ArrayList;
import java.util.List;

/** Rows that are only ever appended and never changed, so a checkpoint writes each one once. */
public final class Recording {
  private final List<byte[]> rows = new ArrayList<>();

  public void append(byte[] row) {
    rows.add(row);
  }

  public byte[] row(int index) {
    return rows.get(index);
  }

  public int size() {
    return rows.size();
  }
}
