package karmi.serial.internal.assembly;

import org.jspecify.annotations.Nullable;

/** Puts the objects of one class together from their parts, when {@link DeferredWork} finds that their turn has come. */
public interface ObjectAssembler {
    Class<?> type();

    /** Whether an object exists before its parts do, and is filled afterwards. */
    boolean isContainer();

    /** Puts the object together from parts that are all there. */
    @Nullable
    Object assemble(GraphAssembly assembly, PartialObject partial);

    /** Whether putting these parts together hashes or compares objects that may be incomplete. */
    boolean comparesParts(@Nullable Object[] parts);

    /** Checks a finished object whose keys may have changed since they were hashed. Returns whether it changed it. */
    boolean repair(PartialObject partial);
}
