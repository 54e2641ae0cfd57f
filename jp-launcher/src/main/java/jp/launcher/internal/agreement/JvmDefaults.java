package jp.launcher.internal.agreement;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;

/**
 * What a JVM has taken from its host: its version, charset, locale, time zone and option variables. Each rank reads them
 * off its launcher's JVM, which has the same environment as its node would.
 *
 * @param texts as they travel; an empty one stands for a value that is not set
 */
public record JvmDefaults(List<String> texts) {
    private static final String VERSION = "java.specification.version";
    private static final String NATIVE_ENCODING = "native.encoding";
    private static final String CHARACTER_LOCALE = "LC_CTYPE";
    private static final String TIME_ZONE = "user.timezone";

    /** Those with {@code sun} are JDK 17's. */
    private static final List<String> ENCODINGS = List.of(
            "file.encoding",
            "stdin.encoding",
            "stdout.encoding",
            "stderr.encoding",
            "sun.stdout.encoding",
            "sun.stderr.encoding");

    private static final List<String> LOCALE_PARTS =
            List.of("user.language", "user.script", "user.country", "user.variant");
    private static final List<String> LOCALE_CATEGORIES = List.of("", ".display", ".format");
    private static final List<String> NAMES = names();

    /** The size of {@link #texts}. */
    public static final int TEXTS = NAMES.size();

    private static List<String> names() {
        List<String> names = new ArrayList<>(List.of(VERSION, NATIVE_ENCODING, CHARACTER_LOCALE, TIME_ZONE));
        names.addAll(NodeEnvironment.OPTION_VARIABLES);
        names.addAll(ENCODINGS);
        for (String part : LOCALE_PARTS) {
            for (String category : LOCALE_CATEGORIES) {
                names.add(part.concat(category));
            }
        }
        return List.copyOf(names);
    }

    public static JvmDefaults own() {
        List<String> texts = new ArrayList<>();
        for (String name : NAMES) {
            texts.add(
                    switch (name) {
                        case TIME_ZONE -> TimeZone.getDefault().getID();
                        case CHARACTER_LOCALE -> characterLocale();
                        default ->
                            NodeEnvironment.OPTION_VARIABLES.contains(name)
                                    ? System.getenv().getOrDefault(name, "")
                                    : System.getProperty(name, "");
                    });
        }
        return new JvmDefaults(texts);
    }

    /** A locale with this JVM's native encoding. For the two usual ones, it is one that even a bare host has. */
    private static String characterLocale() {
        String encoding = System.getProperty(NATIVE_ENCODING, "");
        if (encoding.equals("UTF-8")) {
            return "C.UTF-8";
        }
        for (String variable : List.of("LC_ALL", CHARACTER_LOCALE, "LANG")) {
            String locale = System.getenv().getOrDefault(variable, "");
            if (!locale.isEmpty() && !encoding.equals("ANSI_X3.4-1968")) {
                return locale;
            }
        }
        return "C";
    }

    /** The JDK's feature version, such as 17. */
    public String version() {
        return get(VERSION);
    }

    private String get(String name) {
        return texts.get(NAMES.indexOf(name));
    }

    /**
     * What gives these defaults to a node on a host that has others.
     *
     * @param usersOptions the JVM options of the command line, which still count as they do on rank 0
     * @throws IOException if this host has no locale with the encoding
     */
    public NodeEnvironment imposeOn(JvmDefaults local, List<String> usersOptions)
            throws IOException, InterruptedException {
        if (equals(local)) {
            return NodeEnvironment.INHERITED;
        }
        List<String> options = new ArrayList<>(List.of(option(TIME_ZONE)));
        ENCODINGS.stream()
                .filter(name -> !get(name).isEmpty())
                .map(this::option)
                .forEach(options::add);
        for (String part : LOCALE_PARTS) {
            List<String> names = LOCALE_CATEGORIES.stream().map(part::concat).toList();
            // Once a part is given, even as empty, a JVM takes none of its categories from the host.
            if (usersOptions.stream().noneMatch(option -> option.startsWith("-D" + part + "="))
                    && names.stream().anyMatch(name -> !(get(name) + local.get(name)).isEmpty())) {
                names.stream()
                        .filter(name -> name.equals(part) || !get(name).isEmpty())
                        .map(this::option)
                        .forEach(options::add);
            }
        }
        Map<String, String> variables = new HashMap<>();
        NodeEnvironment.OPTION_VARIABLES.forEach(name -> variables.put(name, get(name)));
        if (get(NATIVE_ENCODING).equals(local.get(NATIVE_ENCODING))) {
            return new NodeEnvironment(variables, options, null);
        }
        // No property sets the encoding of file names and arguments.
        requireCharacterLocale();
        variables.put("LC_ALL", get(CHARACTER_LOCALE));
        return new NodeEnvironment(variables, options, Charset.forName(get(NATIVE_ENCODING)));
    }

    private String option(String property) {
        return "-D" + property + "=" + get(property);
    }

    /** A JVM whose locale is not installed falls back to ASCII without a word. */
    private void requireCharacterLocale() throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java", "-XshowSettings:properties", "-version");
        builder.environment().keySet().removeAll(NodeEnvironment.OPTION_VARIABLES);
        builder.environment().put("LC_ALL", get(CHARACTER_LOCALE));
        Process trial = builder.redirectErrorStream(true).start();
        String settings = new String(trial.getInputStream().readAllBytes(), Charset.defaultCharset());
        trial.waitFor();
        if (!settings.contains(NATIVE_ENCODING + " = " + get(NATIVE_ENCODING) + "\n")) {
            throw new IOException("its host lacks the locale " + get(CHARACTER_LOCALE) + ", and so rank 0's charset "
                    + get(NATIVE_ENCODING) + ". Install it, or start the job in a locale that all hosts have.");
        }
    }
}
