package com.example.outside;

/** The class of a library that speaks a later version of the interface. */
public final class Future {
  private Future() {}

  public static final class Manifest {
    public static final String fingerprint = "0";
    public static final String ROOT =
        "{name: 'com.example.outside.Future.root', kind: scalar, rows: [" + Unbuilt.ROW + "]}";

    private Manifest() {}
  }
}
