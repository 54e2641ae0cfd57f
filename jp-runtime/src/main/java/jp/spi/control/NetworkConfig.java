package jp.spi.control;

import java.util.ArrayList;
import java.util.List;

/**
 * How a node joins the job's network.
 *
 * @param schemes its technologies, best first
 * @param oneHost whether all nodes are on its host
 */
public record NetworkConfig(List<String> schemes, ListenAddresses listening, boolean oneHost) {
    /** Stands among the schemes for TLS to other hosts and plain TCP within one. {@code tls} is for TLS everywhere. */
    public static final String TLS_BETWEEN_HOSTS = "tls between hosts";

    public static NetworkConfig of(List<String> texts) {
        return new NetworkConfig(
                List.of(texts.get(0).split(",", -1)),
                ListenAddresses.of(texts.subList(2, texts.size())),
                Boolean.parseBoolean(texts.get(1)));
    }

    public List<String> texts() {
        List<String> texts = new ArrayList<>(List.of(String.join(",", schemes), Boolean.toString(oneHost)));
        texts.addAll(listening.texts());
        return texts;
    }
}
