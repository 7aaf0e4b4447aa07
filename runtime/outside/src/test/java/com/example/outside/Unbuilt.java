package com.example.outside;

/** The class of a library that has no build for this platform. */
public final class Unbuilt {
  static final String ROW =
      "{variables: {}, arguments: [{type: double, shape: any}], repeated: [], result: double, modes: [legacy]}";

  private Unbuilt() {}

  public static final class Manifest {
    public static final String fingerprint = "0";
    public static final String ROOT =
        "{name: 'com.example.outside.Unbuilt.root', kind: scalar, rows: [" + Unbuilt.ROW + "]}";

    private Manifest() {}
  }
}
