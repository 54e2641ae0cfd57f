package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAdjusters;
import java.util.Base64;
import java.util.DoubleSummaryStatistics;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The JDK's values that are copied although they are not Serializable. The original is the oracle. */
class EverydayValuesTest {
    @ParameterizedTest
    @EnumSource
    void valuesAreEqual(Route route) {
        for (Object value : List.of(
                Path.of("data/in.csv"),
                Path.of(""),
                FileTime.fromMillis(5),
                Runtime.version(),
                HexFormat.ofDelimiter(":"))) {
            assertThat(route.pass(value)).isEqualTo(value);
        }
        for (Object value : List.of(
                StandardCharsets.UTF_16LE, ByteOrder.LITTLE_ENDIAN, DateTimeFormatter.ISO_DATE, Base64.getEncoder())) {
            assertThat(route.pass(value)).isSameAs(value);
        }
        assertThat(route.pass(new StringJoiner(",", "[", "]").add("a")).add("b"))
                .hasToString("[a,b]");
    }

    @ParameterizedTest
    @EnumSource
    void generatorsGoOnWhereTheyWere(Route route) {
        Stream<RandomGenerator> all = RandomGeneratorFactory.all()
                .filter(factory -> !factory.name().equals("SecureRandom"))
                .map(factory -> factory.create(7));
        all.forEach(original -> {
            original.nextLong();
            RandomGenerator copy = route.pass(original);
            assertThat(copy.longs(5).toArray()).isEqualTo(original.longs(5).toArray());
        });
        SplittableRandom original = new SplittableRandom(1);
        assertThat(route.pass(original).split().nextInt())
                .isEqualTo(original.split().nextInt());
    }

    @ParameterizedTest
    @EnumSource
    void statisticsKeepTheirCompensation(Route route) {
        DoubleSummaryStatistics original = DoubleStream.of(1e16, 1, 0.1).summaryStatistics();
        DoubleSummaryStatistics copy = route.pass(original);
        original.accept(-1e16);
        copy.accept(-1e16);
        assertThat(copy.getSum()).isEqualTo(original.getSum());
        for (Object other : List.of(
                IntStream.of(1, 5).summaryStatistics(), LongStream.empty().summaryStatistics())) {
            assertThat(route.pass(other)).isNotSameAs(other).hasToString(other.toString());
        }
    }

    @ParameterizedTest
    @EnumSource
    void buffersKeepTheirPlaceAndShareTheirArray(Route route) {
        ByteBuffer bytes = ByteBuffer.allocate(32).slice(3, 24).order(ByteOrder.LITTLE_ENDIAN);
        IntBuffer view = bytes.position(4).mark().asIntBuffer().slice(1, 3).asReadOnlyBuffer();
        bytes.position(6).limit(20);

        Object[] copies = route.pass(new Object[] {bytes, view});

        ByteBuffer copy = (ByteBuffer) copies[0];
        assertThat(copy.toString()).isEqualTo(bytes.toString());
        assertThat(copy.arrayOffset()).isEqualTo(3);
        assertThat(copy.reset().position()).isEqualTo(4);
        copy.putInt(8, 258);
        assertThat(((IntBuffer) copies[1]).get(0)).isEqualTo(258);
        assertThat(copies[1].toString()).isEqualTo(view.toString());
        assertThat(view.get(0)).isZero();
        DoubleBuffer doubles = DoubleBuffer.wrap(new double[] {1, 2, 3}, 1, 1).asReadOnlyBuffer();
        assertThat(route.pass(doubles)).isEqualTo(doubles).hasToString(doubles.toString());
        assertThat(route.pass(CharBuffer.wrap("hello", 1, 4).slice()).toString())
                .isEqualTo("ell");
        assertThat(route.failure(ByteBuffer.allocateDirect(1))).hasMessageContaining("it is a direct buffer");
    }

    @Test
    void formattersPrintAndParse() {
        ZonedDateTime time = ZonedDateTime.of(2024, 2, 29, 13, 5, 7, 0, ZoneId.of("Europe/Berlin"));
        for (DateTimeFormatter original : List.of(
                DateTimeFormatter.ofPattern("EEE dd MMMM yy['T'HH:mm:ss.SSS] B VV zzzz O xxx w Q", Locale.GERMANY),
                DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL),
                DateTimeFormatter.RFC_1123_DATE_TIME.withZone(ZoneId.of("UTC")),
                DateTimeFormatter.ISO_ZONED_DATE_TIME.withLocale(Locale.JAPAN),
                DateTimeFormatter.ISO_WEEK_DATE.withLocale(Locale.JAPAN),
                new DateTimeFormatterBuilder()
                        .appendText(ChronoField.MONTH_OF_YEAR, Map.of(2L, "two"))
                        .parseDefaulting(ChronoField.YEAR, 2000)
                        .toFormatter())) {
            String text = original.format(time);
            String parsed = original.format(original.parse(text));
            DateTimeFormatter copy = Route.WIRE.pass(original);
            assertThat(copy.format(time)).isEqualTo(text);
            assertThat(copy.format(copy.parse(text))).isEqualTo(parsed);
        }
    }

    @ParameterizedTest
    @EnumSource
    void composedFunctionsWork(Route route) {
        Function<String, String> same = Function.<String>identity().andThen(Function.identity());
        assertThat(route.pass(route.pass(same)).apply("a")).isEqualTo("a");
        assertThat(route.pass(IntUnaryOperator.identity().compose(IntUnaryOperator.identity()))
                        .applyAsInt(3))
                .isEqualTo(3);
        Predicate<String> test = Predicate.not(Predicate.<String>isEqual("ab").or(Predicate.isEqual(null)))
                .and(Pattern.compile("a").asPredicate());
        assertThat(Stream.of("a", "ab", "b", null).filter(route.pass(test))).containsExactly("a");
        assertThat(Stream.of("a", "b", "a")
                        .collect(route.pass(Collectors.groupingBy(Function.<String>identity(), Collectors.counting()))))
                .isEqualTo(Map.of("a", 2L, "b", 1L));
        assertThat(Stream.of("a", "b").collect(route.pass(Collectors.joining("+"))))
                .isEqualTo("a+b");
        assertThat(LocalDate.of(2024, 2, 29).with(route.pass(TemporalAdjusters.next(DayOfWeek.MONDAY))))
                .isEqualTo("2024-03-04");
    }

    @Test
    void loggersAreFoundByName() {
        Logger logger = Logger.getLogger("everyday");
        logger.setLevel(Level.FINE);
        assertThat(Route.WIRE.pass(logger)).isSameAs(logger);
        assertThat(Route.WIRE.pass(Logger.getLogger(""))).isSameAs(Logger.getLogger(""));
        assertThat(Route.WIRE.pass(System.getLogger("everyday")).isLoggable(System.Logger.Level.DEBUG))
                .isTrue();
        assertThat(Route.WIRE.failure(Logger.getAnonymousLogger())).hasMessageContaining("it has no name");
    }
}
