package mpitests;

import java.io.IOException;
import java.util.ServiceLoader;
import karmi.transport.Link;
import karmi.transport.Technology;

/** Prints why a process that mpirun did not start cannot listen. */
final class Alone {
    private Alone() {}

    public static void main(String[] args) {
        try {
            ServiceLoader.load(Technology.class).findFirst().orElseThrow().listen(Link::close);
        } catch (IOException e) {
            System.out.println(e.getMessage());
        }
    }
}
