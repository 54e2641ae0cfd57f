package karmi.rmi.internal.marshal;

import java.io.ObjectInputFilter;
import java.security.Security;
import org.jspecify.annotations.Nullable;

/** What a client may bind in a registry: stubs, and whatever {@code sun.rmi.registry.registryFilter} allows. */
public final class RegistryFilter implements ObjectInputFilter {
    public static final RegistryFilter FILTER = new RegistryFilter();

    static final String PROPERTY = "sun.rmi.registry.registryFilter";
    private static final int LONGEST_ARRAY = 1_000_000;

    private volatile @Nullable ObjectInputFilter configured;

    private RegistryFilter() {}

    /** Reads the property, and throws {@link IllegalArgumentException} if its pattern is malformed. */
    public void configure() {
        String pattern = System.getProperty(PROPERTY);
        pattern = pattern != null ? pattern : Security.getProperty(PROPERTY);
        configured = pattern == null ? null : ObjectInputFilter.Config.createFilter(pattern);
    }

    @Override
    public Status checkInput(FilterInfo question) {
        ObjectInputFilter first = configured;
        Status status = first == null ? Status.UNDECIDED : first.checkInput(question);
        if (status != Status.UNDECIDED) {
            return status;
        }
        return question.arrayLength() > LONGEST_ARRAY
                ? Status.REJECTED
                : ServiceArgumentFilter.FILTER.checkInput(question);
    }
}
