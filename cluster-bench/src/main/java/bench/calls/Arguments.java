package bench.calls;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The arguments of the measured calls, in fields that are not final, so that the compiler cannot fold them. */
@State(Scope.Thread)
public abstract class Arguments {
    int a = 3;
    int b = 4;
    Token token = new Token(5);
    Ints32 ints = new Ints32();
}
