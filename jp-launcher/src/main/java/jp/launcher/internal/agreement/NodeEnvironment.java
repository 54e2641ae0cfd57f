package jp.launcher.internal.agreement;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a node's JVM is to differ from what its launcher would hand down.
 *
 * @param variables those to set; an empty one is removed
 * @param jvmOptions they go before the user's
 * @param charset that of the node's locale, if it is not the launcher's
 */
public record NodeEnvironment(
        Map<String, String> variables,
        List<String> jvmOptions,
        @Nullable Charset charset) {
    /** From which a JVM takes options. */
    public static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    public static final NodeEnvironment INHERITED = new NodeEnvironment(Map.of(), List.of(), null);

    /** Undoes {@link #encode}, and becomes the command. The dot keeps a word's last line breaks. */
    private static final String DECODER = """
            for word do shift; word=$(printf %b. "$word"); set -- "$@" "${word%.}"; done
            [ -z "$JAVA_TOOL_OPTIONS" ] || JAVA_TOOL_OPTIONS=$(printf %b "$JAVA_TOOL_OPTIONS")
            [ -z "$JDK_JAVA_OPTIONS" ] || JDK_JAVA_OPTIONS=$(printf %b "$JDK_JAVA_OPTIONS")
            [ -z "$_JAVA_OPTIONS" ] || _JAVA_OPTIONS=$(printf %b "$_JAVA_OPTIONS")
            exec "$@"
            """;

    /** The value that the node will see, or an empty text. */
    public String variable(String name) {
        return variables.getOrDefault(name, System.getenv().getOrDefault(name, ""));
    }

    /** Comes last, when the command line is complete. */
    public ProcessBuilder applyTo(ProcessBuilder builder) {
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            if (variable.getValue().isEmpty()) {
                builder.environment().remove(variable.getKey());
            } else {
                builder.environment().put(variable.getKey(), encode(variable.getValue()));
            }
        }
        if (charset != null) {
            List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DECODER, "javaparty"));
            builder.command().stream().map(this::encode).forEach(command::add);
            builder.command(command);
        }
        return builder;
    }

    /** A JVM can hand a child only text in its own charset, so the bytes of another pass through a shell as octal numbers. */
    private String encode(String text) {
        if (charset == null) {
            return text;
        }
        StringBuilder encoded = new StringBuilder();
        for (byte next : text.getBytes(charset)) {
            if (next < 0 || next == '\\') {
                encoded.append("\\0").append(Integer.toOctalString(next & 0xFF));
            } else {
                encoded.append((char) next);
            }
        }
        return encoded.toString();
    }
}
