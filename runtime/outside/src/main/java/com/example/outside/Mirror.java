package com.example.outside;

import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;

/** A user's function, which reverses a text. */
public final class Mirror implements UDF1<@Nullable String, @Nullable String> {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable String call(@Nullable String text) {
    return text == null ? null : new StringBuilder(text).reverse().toString();
  }
}
