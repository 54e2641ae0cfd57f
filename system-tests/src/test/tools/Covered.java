import java.util.function.IntSupplier;
import jp.lang.DistributedRuntime;

/** A line's comment says what JaCoCo must report of it: all of it ran, some of it, or none. */
public class Covered {
    static remote class Meter {
        static int meters = Integer.parseInt("0"); // all

        int total;

        Meter() {
            this(1); // all
        }

        Meter(int start) {
            total = start; // some
        }

        static int count() {
            return ++meters; // all
        }

        static void reset() {
            meters = 0; // none
        }

        public synchronized int add(int[] amounts) {
            if (amounts.length == 0) { // some
                throw new IllegalArgumentException(); // none
            }
            for (int amount : amounts) { // all
                total += scaled(amount); // all
            }
            return checked(); // all
        }

        protected int scaled(int amount) {
            return 2 * amount; // all
        }

        private int checked() {
            return total; // all
        }

        int untested() {
            return -total; // none
        }

        int nested() {
            class Reading implements IntSupplier {
                final int offset = Integer.parseInt("1"); // some

                @Override
                public int getAsInt() {
                    return offset; // all
                }
            }
            return new Reading().getAsInt(); // all
        }

        /** The runtime's agent rewrites this call, and JaCoCo knows a class by its bytes. */
        void configure() {
            System.setProperty("unit", "watt"); // all
        }
    }

    static remote class Doubler extends Meter {
        @Override
        protected int scaled(int amount) {
            return 2 * super.scaled(amount); // all
        }
    }

    public static void main(String[] args) {
        /** @at DistributedRuntime.getMachineCnt() - 1 */
        Meter meter = new Doubler();
        System.out.println(meter.add(new int[] {1, 2})); // all
        System.out.println(meter.nested()); // all
        System.out.println(Meter.count()); // all
        meter.configure(); // all
    }
}
