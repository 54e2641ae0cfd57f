import java.math.BigDecimal;
import jp.lang.DistributedRuntime;

/** Declarations that few programs have. */
@SuppressWarnings("remote") // It shows copies on purpose.
public class Corners {
    static class Counting extends BigDecimal {
        int uses;

        Counting() {
            super(1);
        }
    }

    record Priced(BigDecimal price) {}

    static remote class Shop {
        int twice(Shop this, int n) {
            return 2 * n;
        }

        BigDecimal use(BigDecimal value) {
            if (value instanceof Counting counting) counting.uses++;
            return value;
        }

        void use(Priced priced) {
            use(priced.price());
        }
    }

    static class Base {
        final Runnable action;

        Base(Runnable action) {
            this.action = action;
        }
    }

    static remote class Cells {
        int[] a = {1};
        int[] b = {0};

        class Inner extends Base {
            Inner() {
                super(new Runnable() {
                    final int[] early = a;

                    @Override
                    public void run() {
                        int[] late = a;
                        late[0] += 10;
                        early[0] += 100;
                    }
                });
            }
        }

        int changed() {
            new Inner().action.run();
            return a[0];
        }
    }

    static remote class Starter extends Thread {
        Thread helper = new Thread();
        Starter next;

        Starter(Runnable action) {
            super(action);
        }

        int length() {
            return next == null ? 1 : 1 + next.length();
        }

        class Setup {
            void apply() {
                setUncaughtExceptionHandler((thread, thrown) -> {});
            }
        }

        @Override
        public void run() {
            new Setup().apply();
            super.run();
        }
    }

    static remote class Capturer extends Starter {
        Capturer(Cells.Inner captured) {
            super(new Runnable() {
                @Override
                public void run() {
                    System.out.println("captured in super(...): " + captured);
                }
            });
        }
    }

    static Cells current;

    static int moveTo(Cells next) {
        current = next;
        return 0;
    }

    public static void main(String[] args) {
        Shop shop = /** @at 0 */ new Shop();
        System.out.println("receiver parameter: " + shop.twice(2));
        Counting counting = new Counting();
        shop.use(counting);
        shop.use(new Priced(counting));
        System.out.println("a mutable subclass is copied: " + counting.uses);
        System.out.println("the class itself is not: " + (shop.use(BigDecimal.TEN) == BigDecimal.TEN));

        System.out.println("a class in super(...) is own code: " + new Cells().changed());

        current = /** @at 1 */ new Cells();
        System.arraycopy(current.a, moveTo(/** @at 2 */ new Cells()), current.b, 0, 1);
        System.out.println("one name, two owners: " + current.b[0]);

        Starter chain = new Capturer(null);
        chain.run();
        System.out.println("null on the left: " + (null != chain.helper) + " " + (null == chain.helper));
        for (int i = 1; i < 3000; i++) {
            Starter head = new Starter(null);
            head.next = chain;
            chain = head;
        }
        System.out.println("a recursion from node to node: " + chain.length());

        Integer last = DistributedRuntime.getMachineCnt() - 1;
        DistributedRuntime.setTarget(last);
        System.out.println("a boxed target: " + (DistributedRuntime.getLocation(new Cells()) == last));
    }
}
