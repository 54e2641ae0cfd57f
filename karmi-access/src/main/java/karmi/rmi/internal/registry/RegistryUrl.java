package karmi.rmi.internal.registry;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.rmi.registry.Registry;

/** The parts of {@code rmi://host:port/name}. A missing host or name is empty. */
public record RegistryUrl(String host, int port, String name) {
    private static final String SCHEME = "rmi:";

    /** {@link URI} takes no port without a host, so this stands in. */
    private static final String SOME_HOST = "host";

    public static RegistryUrl parse(String text) throws MalformedURLException {
        String rest = text.startsWith(SCHEME) ? text.substring(SCHEME.length()) : text;
        boolean portOnly = rest.startsWith("//:");
        URI uri;
        try {
            uri = new URI(portOnly ? "//" + SOME_HOST + rest.substring(2) : text).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw (MalformedURLException) malformed(text, e.getReason()).initCause(e);
        }
        if (uri.isOpaque() || (uri.getScheme() != null && !text.startsWith(SCHEME))) {
            throw malformed(text, "It starts with neither rmi:/, nor /, nor a name without a colon");
        }
        if (uri.getUserInfo() != null || uri.getQuery() != null || uri.getFragment() != null) {
            throw malformed(text, "It has a user, a query or a fragment");
        }
        String path = uri.getPath();
        return new RegistryUrl(
                portOnly || uri.getHost() == null ? "" : uri.getHost(),
                uri.getPort() < 0 ? Registry.REGISTRY_PORT : uri.getPort(),
                path.startsWith("/") ? path.substring(1) : path);
    }

    /** Throws what the JDK does for a URL without one. */
    public String requiredName() {
        if (name.isEmpty()) {
            throw new NullPointerException("The URL has no name; add one, as in //host:port/name");
        }
        return name;
    }

    private static MalformedURLException malformed(String text, String why) {
        return new MalformedURLException("'" + text + "' does not have the form rmi://host:port/name. " + why + ".");
    }
}
