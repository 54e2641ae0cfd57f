package jp.compiler.internal.copies.bytecode;

import java.util.List;
import java.util.stream.Stream;

/**
 * An object, or a variable, by the way that leads to it.
 *
 * @param root a parameter's position, with the receiver as 0, or a {@link Static} or {@link Fresh}
 */
public record AccessPath(Object root, List<String> fields) {
    /** The elements of an array, or the state of one of the JDK's objects. */
    public static final String ELEMENT = "[]";

    /** Any field. */
    public static final String ANY = "*";

    private static final int LONGEST = 4;

    public record Static(String owner, String name) {}

    /** All objects of one class that a method makes. */
    public record Fresh(String type) {}

    static AccessPath of(Object root) {
        return new AccessPath(root, List.of());
    }

    /** A field that is already on the way leads back there, so that a linked structure has few paths. */
    AccessPath then(String field) {
        int earlier = field.equals(ELEMENT) ? -1 : fields.indexOf(field);
        if (earlier >= 0 || isCut()) {
            return earlier < 0 ? this : new AccessPath(root, fields.subList(0, earlier + 1));
        }
        return new AccessPath(
                root, Stream.concat(fields.stream(), Stream.of(field)).toList());
    }

    /** Whether it also stands for all that lies beyond it. */
    public boolean isCut() {
        return fields.size() == LONGEST;
    }

    public AccessPath holder() {
        return new AccessPath(root, fields.subList(0, fields.size() - 1));
    }

    public String last() {
        return fields.get(fields.size() - 1);
    }

    boolean isFresh() {
        return root instanceof Fresh;
    }
}
