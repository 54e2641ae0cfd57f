package karmi.transport;

import java.util.Objects;

/**
 * What a call asks for. Keep each in a constant: its name is sent once a connection, and a small number afterwards.
 * Operations with the same name are equal.
 */
public final class Operation {
    private final String name;

    public Operation(String name) {
        this.name = Objects.requireNonNull(name, "name");
    }

    public String name() {
        return name;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Operation operation && name.equals(operation.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
