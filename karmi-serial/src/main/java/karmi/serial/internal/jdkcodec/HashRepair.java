package karmi.serial.internal.jdkcodec;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import karmi.serial.internal.assembly.DeferredWork;
import karmi.serial.internal.assembly.GraphAssembly;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.graph.CompositeCodec;
import karmi.serial.internal.model.InheritedMethod;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/**
 * Repairs a hashed collection that the JDK filled while its keys were incomplete. Such keys are misplaced, or dropped
 * because they looked equal, so the sender lists the contents once more. No method of the program's subclass is called.
 *
 * <p>This is a codec only to have its turn in the {@link DeferredWork}: it is never on the wire.
 */
final class HashRepair extends CompositeCodec {
    private final int step;
    private final boolean hooked;
    private final InheritedMethod elements;
    private final InheritedMethod contains;
    private final InheritedMethod clear;
    private final InheritedMethod add;

    private HashRepair(Class<?> type, List<SerialLevel> levels) {
        super(type, ValueTag.OWN, CONSTRUCTED);
        hooked = levels.stream().anyMatch(level -> level.readObject != null);
        clear = new InheritedMethod(type, levels, "clear", void.class);
        if (Map.class.isAssignableFrom(type)) {
            step = 2;
            elements = new InheritedMethod(type, levels, "entrySet", Set.class);
            contains = new InheritedMethod(type, levels, "containsKey", boolean.class, Object.class);
            add = new InheritedMethod(type, levels, "put", Object.class, Object.class, Object.class);
        } else {
            step = 1;
            elements = new InheritedMethod(type, levels, "iterator", Iterator.class);
            contains = new InheritedMethod(type, levels, "contains", boolean.class, Object.class);
            add = new InheritedMethod(type, levels, "add", boolean.class, Object.class);
        }
    }

    /** Gives null unless the class is a hashed collection that travels as itself. */
    static @Nullable HashRepair of(Class<?> type, List<SerialLevel> levels) {
        Class<?> base = levels.isEmpty() ? type : levels.get(0).type.getSuperclass();
        boolean hashed = base == Properties.class || CollectionCodec.orderOf(base) == CollectionCodec.Order.HASH;
        return hashed && OpaqueCodec.travelsAsItself(type) ? new HashRepair(type, levels) : null;
    }

    /** The contents for the receiver, or null if the keys are complete as soon as they exist. */
    @Nullable
    Object @Nullable [] contentsAtRisk(Object collection) {
        @Nullable Object[] contents = split(collection);
        return CollectionCodec.areSimple(contents, 0, step) ? null : contents;
    }

    /** Has the collection checked once the graph is complete. */
    void schedule(GraphAssembly assembly, Object collection, Object[] sent, int handle) {
        PartialObject partial = new PartialObject(this, new Object[] {sent}, handle, assembly.deferrals, null);
        partial.hashed = collection;
        partial.filledSize = split(collection).length;
        assembly.defer().add(partial);
    }

    @Override
    public @Nullable Object[] split(Object collection) {
        List<@Nullable Object> contents = new ArrayList<>();
        Object all = Objects.requireNonNull(elements.call(collection));
        if (step == 1) {
            ((Iterator<?>) all).forEachRemaining(contents::add);
        } else {
            for (Object entry : ((Set<?>) all).toArray()) {
                contents.add(((Map.Entry<?, ?>) entry).getKey());
                contents.add(((Map.Entry<?, ?>) entry).getValue());
            }
        }
        return contents.toArray();
    }

    @Override
    public Object create(PartialObject partial) {
        return Objects.requireNonNull(partial.hashed);
    }

    @Override
    public Object assemble(GraphAssembly assembly, PartialObject partial) {
        return create(partial);
    }

    @Override
    public boolean repair(PartialObject partial) {
        Object collection = create(partial);
        @Nullable Object[] sent = part(partial, 0, Object[].class);
        @Nullable Object[] present = split(collection);
        boolean dropped = partial.filledSize < sent.length;
        if (dropped && !hooked && present.length == partial.filledSize) {
            refill(collection, sent);
            partial.filledSize = split(collection).length;
            return partial.filledSize != present.length;
        }
        for (int i = 0; i < present.length; i += step) {
            if (Objects.equals(contains.call(collection, present[i]), false)) {
                if (dropped && hooked) {
                    // There is no telling what the hook removed from what the JDK dropped.
                    throw CopyFailures.unbuildableCycle(type);
                }
                refill(collection, present);
                return true;
            }
        }
        return false;
    }

    private void refill(Object collection, @Nullable Object[] contents) {
        clear.call(collection);
        for (int i = 0; i < contents.length; i += step) {
            if (step == 1) {
                add.call(collection, contents[i]);
            } else {
                add.call(collection, contents[i], contents[i + 1]);
            }
        }
    }
}
