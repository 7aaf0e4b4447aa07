package com.example.outside;

/** The class of a library that is another than the one that it describes. */
public final class Stale {
  private Stale() {}

  public static final class Manifest {
    public static final String fingerprint = "0";
    public static final String ROOT =
        "{name: 'com.example.outside.Stale.root', kind: scalar, rows: [" + Unbuilt.ROW + "]}";

    private Manifest() {}
  }
}
