import java.util.*;

/** Objects that matter for what they are, and types that cannot travel. */
class Identity {
    static class Body { double mass; }

    record Key(String name) {}

    static final Body STOP = new Body();

    static class Teller {
        synchronized void move(Simulation from, Simulation to) { to.total += from.total--; }
    }

    static remote class Simulation extends Thread {
        final List<Body> bodies;
        final Body chosen;
        Teller teller;
        double total;

        Simulation(List<Body> bodies, Body chosen) { this.bodies = bodies; this.chosen = chosen; }

        void oneGraph() { for (Body other : bodies) if (other != chosen) total += other.mass; }

        void twoGraphs(Body mine) {
            for (Body other : bodies) if (other != mine) total += other.mass; // error: never the same object
        }

        boolean has(Body body) { return bodies.contains(body); } // error: body is a copy

        boolean stops(Body body) { return body == STOP; }

        void watch(Thread thread) {}

        Scanner input() { return new Scanner(System.in); }

        @Override public void run() { teller.move(this, this); }
    }

    public static void main(String[] args) {
        List<Body> bodies = new ArrayList<>();
        for (int i = 0; i < 4; i++) bodies.add(new Body());
        Body first = bodies.get(0);
        Teller teller = new Teller();
        for (int i = 0; i < 2; i++) {
            Simulation simulation = new Simulation(bodies, first);
            simulation.oneGraph();
            simulation.twoGraphs(first);
            simulation.has(first);
            simulation.stops(STOP);
            simulation.watch(null);
            simulation.watch(Thread.currentThread()); // error: a Thread cannot be copied
            simulation.input().next(); // error: a Scanner cannot be copied
            simulation.teller = teller; // error: will not synchronize on the same object
            simulation.start();
        }
    }
}
