package jp.internal.job;

import java.util.ArrayList;
import java.util.List;

/**
 * How a node joins the job's network.
 *
 * @param schemes its technologies, best first
 * @param oneHost whether all nodes are on its host
 */
public record Wiring(List<String> schemes, Listening listening, boolean oneHost) {
    /** Stands among the schemes for TLS to other hosts and plain TCP within one. {@code tls} is for TLS everywhere. */
    public static final String TLS_BETWEEN_HOSTS = "tls between hosts";

    static Wiring of(List<String> texts) {
        return new Wiring(
                List.of(texts.get(0).split(",", -1)),
                Listening.of(texts.subList(2, texts.size())),
                Boolean.parseBoolean(texts.get(1)));
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>(List.of(String.join(",", schemes), Boolean.toString(oneHost)));
        texts.addAll(listening.texts());
        return texts;
    }
}
