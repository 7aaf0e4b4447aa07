package dev.halley.serdes.time;

import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.DayName;
import org.apache.spark.sql.catalyst.expressions.DayOfMonth;
import org.apache.spark.sql.catalyst.expressions.DayOfWeek;
import org.apache.spark.sql.catalyst.expressions.DayOfYear;
import org.apache.spark.sql.catalyst.expressions.Hour;
import org.apache.spark.sql.catalyst.expressions.Minute;
import org.apache.spark.sql.catalyst.expressions.Month;
import org.apache.spark.sql.catalyst.expressions.MonthName;
import org.apache.spark.sql.catalyst.expressions.Quarter;
import org.apache.spark.sql.catalyst.expressions.Second;
import org.apache.spark.sql.catalyst.expressions.SecondWithFraction;
import org.apache.spark.sql.catalyst.expressions.WeekDay;
import org.apache.spark.sql.catalyst.expressions.WeekOfYear;
import org.apache.spark.sql.catalyst.expressions.Year;
import org.apache.spark.sql.catalyst.expressions.YearOfWeek;

/** The parts of a date or a timestamp. */
final class TimeFieldSerdes {
  private TimeFieldSerdes() {}

  @Serde(of = Year.class, kernel = Kernels.YEAR)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class YearSerde extends ExpressionSerde<Year> {}

  @Serde(of = Quarter.class, kernel = Kernels.QUARTER)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class QuarterSerde extends ExpressionSerde<Quarter> {}

  @Serde(of = Month.class, kernel = Kernels.MONTH)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class MonthSerde extends ExpressionSerde<Month> {}

  @Serde(of = DayOfMonth.class, kernel = Kernels.DAY_OF_MONTH)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class DayOfMonthSerde extends ExpressionSerde<DayOfMonth> {}

  @Serde(of = DayOfYear.class, kernel = Kernels.DAY_OF_YEAR)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class DayOfYearSerde extends ExpressionSerde<DayOfYear> {}

  @Serde(of = DayOfWeek.class, kernel = Kernels.DAY_OF_WEEK)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class DayOfWeekSerde extends ExpressionSerde<DayOfWeek> {}

  @Serde(of = WeekDay.class, kernel = Kernels.WEEKDAY)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class WeekDaySerde extends ExpressionSerde<WeekDay> {}

  @Serde(of = WeekOfYear.class, kernel = Kernels.WEEK_OF_YEAR)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class WeekOfYearSerde extends ExpressionSerde<WeekOfYear> {}

  @Serde(of = YearOfWeek.class, kernel = Kernels.YEAR_OF_WEEK)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class YearOfWeekSerde extends ExpressionSerde<YearOfWeek> {}

  @Serde(of = MonthName.class, kernel = Kernels.MONTH_NAME)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class MonthNameSerde extends ExpressionSerde<MonthName> {}

  @Serde(of = DayName.class, kernel = Kernels.DAY_NAME)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class DayNameSerde extends ExpressionSerde<DayName> {}

  @Serde(of = Hour.class, kernel = Kernels.HOUR)
  @AcceptsTypes({TIMESTAMP, TIMESTAMP_NTZ})
  @CodegenDispatchFallback
  abstract static class HourSerde extends Zoned<Hour> {}

  @Serde(of = Minute.class, kernel = Kernels.MINUTE)
  @AcceptsTypes({TIMESTAMP, TIMESTAMP_NTZ})
  @CodegenDispatchFallback
  abstract static class MinuteSerde extends Zoned<Minute> {}

  @Serde(of = Second.class, kernel = Kernels.SECOND)
  @AcceptsTypes({TIMESTAMP, TIMESTAMP_NTZ})
  @CodegenDispatchFallback
  abstract static class SecondSerde extends Zoned<Second> {}

  @Serde(of = SecondWithFraction.class, kernel = Kernels.SECOND_WITH_FRACTION)
  @AcceptsTypes({TIMESTAMP, TIMESTAMP_NTZ})
  @CodegenDispatchFallback
  abstract static class SecondWithFractionSerde extends Zoned<SecondWithFraction> {}
}
