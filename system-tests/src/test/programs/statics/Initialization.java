// oracle: java
/** A remote class is initialized once, at the first use that JLS 12.4.1 names, from whichever node. */
public class Initialization {
    static int say(String what) {
        System.out.println(what);
        return what.length();
    }

    static remote class Parent {
        static int inherited = say("Parent");
    }

    static class Child extends Parent {
        static final int CONSTANT = 4;
        static { say("Child"); }
        static int pure(int n) { return n + 1; }
    }

    static remote class Created {
        static { say("Created"); }
        Created(int n) { say("constructor"); }
    }

    static remote class Written { static int n = say("Written"); }

    static remote class Ping {
        static final Integer EARLY = Pong.SEEN;
        static final Integer LATE = 5;
        static int order = 1;
        static { order *= 10; }
        static int after = order + 1;
    }

    static remote class Pong { static final Integer SEEN = Ping.LATE == null ? -1 : Ping.LATE; }

    static remote class Broken {
        static int n = 1 / say("");
        static void touch() {}
    }

    static remote class User {
        void use() {
            say("constant " + Child.CONSTANT + " " + Child.class.getSimpleName() + " " + new Child[1].length + (this.equals(null) ? "" : "."));
            say("inherited " + Child.inherited);
            say("pure " + Child.pure(say("argument")));
            new Created(say("argument"));
            Written.n = say("value first");
            say(Ping.EARLY + " " + Ping.LATE + " " + Pong.SEEN + " " + Ping.after + " " + Written.n);
            try {
                Broken.touch();
            } catch (ExceptionInInitializerError e) {
                say("first: " + e.getCause());
            } catch (NoClassDefFoundError e) {
                say("again: " + e.getMessage());
            }
        }
    }

    public static void main(String[] args) {
        for (int node = 1; node < 4; node++) {
            /** @at node */ new User().use();
        }
    }
}
