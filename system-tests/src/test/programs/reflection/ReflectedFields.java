// oracle: java
import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.*;

/** Reflection, updaters and handles read and write an object, and a class's statics, wherever they live. */
public class ReflectedFields {
    enum Mode { IDLE, BUSY }

    interface Getter { Object get(Object target) throws Exception; }

    static remote class Base { protected volatile long total = 7; }

    static remote class Account extends Base {
        static int opened = Integer.parseInt("40");
        static final String BANK = String.valueOf("first");
        private final String owner;
        volatile int balance = 100;
        volatile Mode mode = Mode.IDLE;
        byte small = 3;
        double rate;
        Account next;

        Account(String owner) { this.owner = owner; }

        @Override public String toString() { return owner + " " + balance + " " + total + " " + mode + " " + small + " " + rate; }
    }

    static remote class Clerk {
        void work(Account account) throws Throwable {
            reflect(account);
            update(account);
            handle(account);
            System.out.println(account + " " + Account.opened);
        }
    }

    static Field field(String name) throws Exception {
        Field field = Account.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static void reflect(Account account) throws Exception {
        Getter owner = field("owner")::get;
        System.out.println(owner.get(account) + " " + field("small").getDouble(account) + " " + field("BANK").get(null));
        field("balance").setInt(account, field("balance").getInt(account) + 1);
        field("rate").setLong(account, 2);
        field("owner").set(account, owner.get(account) + "!");
        field("next").set(account, account);
        field("opened").set(null, field("opened").getInt(null) + 1);
        System.out.println(field("next").get(account) == account);
        try {
            field("balance").set(account, "text");
        } catch (IllegalArgumentException e) {
            System.out.println("wrong type");
        }
        try {
            Account.class.getDeclaredField("owner").set(account, "thief");
        } catch (IllegalAccessException e) {
            System.out.println("final");
        }
    }

    static void update(Account account) {
        System.out.println(AtomicIntegerFieldUpdater.newUpdater(Account.class, "balance").addAndGet(account, 10)
                + " " + AtomicLongFieldUpdater.newUpdater(Base.class, "total").getAndUpdate(account, n -> 2 * n)
                + " " + AtomicReferenceFieldUpdater.newUpdater(Account.class, Mode.class, "mode").compareAndSet(account, Mode.IDLE, Mode.BUSY));
    }

    static void handle(Account account) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle total = lookup.findVarHandle(Account.class, "total", long.class);
        VarHandle opened = lookup.findStaticVarHandle(Account.class, "opened", int.class);
        System.out.println((long) total.getAndAdd(account, 1) + " " + total.withInvokeExactBehavior().compareAndSet(account, -1L, 0L)
                + " " + opened.getAndAdd(1) + " " + total.toMethodHandle(VarHandle.AccessMode.GET_VOLATILE).invoke(account)
                + " " + lookup.unreflectVarHandle(field("rate")).get((Object) account));
        lookup.findSetter(Account.class, "small", byte.class).invokeExact(account, (byte) 9);
        System.out.println((int) lookup.findGetter(Account.class, "balance", int.class).invokeExact(account)
                + " " + lookup.unreflectGetter(field("opened")).invoke());
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(field("opened").get(null));
        Account account = /** @at 1 */ new Account("ann");
        for (int node = 0; node < 3; node++) {
            /** @at node */
            new Clerk().work(account);
        }
    }
}
