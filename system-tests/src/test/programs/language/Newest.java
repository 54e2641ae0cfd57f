// jdk: 25
// oracle: java
import module java.base;

/** Syntax that is newer than jpc: compact sources, code before super(), record patterns and virtual threads. */
static remote class Shape {
    int[] sides = {0, 0};
    final List<String> log = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    final String name;

    Shape(String name) { this.name = name; }
    int touch(int[] cell, int by) { return cell[0] += by; }
    String describe() { return name; }
}

static remote class Square extends Shape {
    static int made;
    final int early;

    Square(int side) {
        if (side < 0) throw new IllegalArgumentException("side " + side);
        early = ++made;
        Supplier<String> label = () -> "square" + side + made;
        class Pre { int n() { return made; } }
        super(label.get() + new Pre().n());
        sides[0] = side;
    }

    class In {
        final int v;
        In(int[] cell) {
            Supplier<Integer> s = () -> touch(cell, 1);
            int t = touch(cell, 1) + s.get();
            super();
            v = t;
        }
    }

    int own(Object o) {
        int[] cell = {0};
        touch(cell, switch (o) { case Pair(Integer a, _) -> a; default -> 0; });
        new In(cell);
        return cell[0];
    }
}

record Pair(Object a, Object b) {}
record Holder(Shape shape) {}

void main() throws Exception {
    Square s = /** @at 1 */ new Square(3);
    IO.println(s.describe() + " " + s.early + " " + s.sides[0] + " " + s.own(new Pair(5, "x")));
    Object o = new Pair(1, new Holder(s));
    s.log.add(switch (o) { case Pair(Integer i, Holder(Shape h)) when h.sides[0] > i -> h.name; default -> "none"; });
    s.notes.add(o instanceof Pair(var a, _) ? "a" + a : "b");
    s.sides[o instanceof Pair(Integer i, _) ? i : 0] += 4;
    Shape t = /** @at 2 */ new Shape(switch (o) { case Pair(var a, _) -> "p" + a; default -> ""; });
    IO.println(s.log + " " + s.notes + " " + s.sides[1] + " " + t.name + " " + s.log.getFirst());
    switch (s.notes) { case ArrayList<String> l -> IO.println(l.size()); default -> {} }
    try { new Square(-1); } catch (IllegalArgumentException e) { IO.println(e.getMessage()); }
    Thread v = Thread.ofVirtual().start(() -> s.sides[0]++);
    v.join();
    IO.println(s.sides[0]);
}
