// oracle: java
import java.util.*;
import java.util.function.*;

/** Closures made by a remote class's static code and constructors reach the one set of statics from anywhere. */
public class InStatics {
    static remote class Bank {
        static int total;
        static final int[] CELLS = new int[1];
        static IntSupplier stored = () -> ++total;
        static final IntSupplier FIXED = () -> CELLS[0] += 2;
        final Runnable fromConstructor;
        int own;

        Bank(int by) { fromConstructor = () -> { own += by; total += by; }; }
        static IntSupplier counter() { return () -> total += 10; }
        static Runnable anonymous() { return new Runnable() { public void run() { total *= 2; CELLS[0]++; } }; }
        static int next() { return ++total; }
        static IntSupplier reference() { return Bank::next; }
        static int threaded() throws InterruptedException { Thread t = new Thread(() -> total++); t.start(); t.join(); return total; }
        enum Op { ADD { void apply() { total += 1000; } }; abstract void apply(); }

        String use(IntSupplier given) throws InterruptedException {
            anonymous().run();
            Op.ADD.apply();
            fromConstructor.run();
            return counter().getAsInt() + " " + reference().getAsInt() + " " + stored.getAsInt() + " " + FIXED.getAsInt() + " " + given.getAsInt()
                    + " " + threaded() + " " + own;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int node = 0; node < 3; node++) {
            Bank bank = /** @at node */ new Bank(node + 1);
            Runnable copy = bank.fromConstructor;
            copy.run();
            System.out.println(bank.use(Bank.stored) + " " + bank.use(Bank.FIXED));
        }
    }
}
