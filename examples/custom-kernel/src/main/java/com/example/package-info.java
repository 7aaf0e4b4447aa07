/** The SQL function {@code abbreviate}, and its serde. */
@NullMarked
package com.example;

import org.jspecify.annotations.NullMarked;
