package karmi.rmi.internal.cache;

import org.jspecify.annotations.Nullable;

/** What caching needs of an exported object. */
public interface CacheableExport {
    long number();

    ExportGuard guard();

    /** The program's object, or null once it has been collected. */
    @Nullable
    Object server();

    /** Whether clients of the JDK's RMI can call it too. */
    boolean servesJrmp();

    /** Lets a call of one of {@link ExportGuard}'s kinds in and gives the object, or throws the reason why not. */
    Object enter(long kind);
}
