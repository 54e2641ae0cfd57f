// libraries: org.projectlombok:lombok:1.18.42
import java.io.IOException;
import java.util.*;
import java.util.concurrent.locks.*;
import lombok.*;
import lombok.experimental.Accessors;
import lombok.experimental.Delegate;
import lombok.experimental.SuperBuilder;

/** Lombok on copied and remote classes, in a file that javac compiles three times for its placements and paths. */
public class LombokClasses {
    @Value @Builder(toBuilder = true) @With
    static class Point { int x; int y; @Singular List<String> tags; }

    @Data @AllArgsConstructor @Accessors(chain = true)
    static remote class Account {
        @NonNull String owner;
        int balance;
        int[] history;
    }

    @SuperBuilder @Getter @ToString
    static remote class Shape { String name; }

    @SuperBuilder @Getter @ToString(callSuper = true)
    static remote class Square extends Shape { int side; }

    @AllArgsConstructor @With @Getter
    static remote class Level { final int height; }

    @Builder(toBuilder = true)
    static remote class Bank {
        @Builder.Default int[] slots = new int[2];
        @Builder.Default @Getter Level level = /** @at 0 */ new Level(3);
        @Getter(lazy = true) private final int height = level.getHeight() + (/** @at 0 */ new Level(4)).getHeight();
        @Delegate(types = Names.class) final List<String> names = new ArrayList<>();
        @Getter int count;
        final Lock gate = new ReentrantLock();
        @Getter @Setter static String motto;

        @Synchronized void add() { int seen = count; Thread.yield(); count = seen + 1; }
        @Synchronized static void shout() { motto += "!"; }
        @Locked("gate") void addLocked() { count++; }
        @SneakyThrows void fail() { throw new IOException("sneaky"); }
        @SneakyThrows void credit(@NonNull Account account) { account.balance += 5; account.history[next()] += 2; }
        int next() { return 1; }
    }

    interface Names { boolean add(String name); int size(); }

    @SneakyThrows
    public static void main(String[] args) {
        Point point = Point.builder().x(Integer.parseInt(args[0]) - 1).y(2).tag("a").build();
        Account first = /** @at point.getX() */ new Account("Ann", 1, new int[2]);
        Account second = /** @at first.history[first.getBalance()] */ new Account("Ann", 1, new int[2]);
        System.out.println(point.withX(0).toBuilder().tag("b").build());
        System.out.println(first.equals(second) + " " + (first.hashCode() == second.hashCode()));
        System.out.println(first.setBalance(7).setOwner("Bob") == first);
        try { first.setOwner(null); } catch (NullPointerException e) { System.out.println(e.getMessage()); }

        for (int i = 0; i < 3; i++) {
            val bank = Bank.builder().count(i).build();
            bank.credit(first);
            bank.slots[bank.next()]++;
            bank.add("x");
            System.out.println(bank.toBuilder().count(9).build().getCount() + " " + bank.getHeight() + " "
                    + bank.size() + " " + bank.slots[1] + " " + bank.getLevel().withHeight(i + 2).getHeight());
        }
        System.out.println(first + " " + first.equals(second));
        System.out.println(Square.builder().name("square").side(2).build());

        Bank bank = Bank.builder().build();
        Thread other = new Thread(() -> { for (int i = 0; i < 50; i++) bank.add(); });
        other.start();
        for (int i = 0; i < 50; i++) bank.add();
        other.join();
        bank.addLocked();
        Bank.setMotto("save");
        Bank.shout();
        System.out.println(bank.getCount() + " " + Bank.getMotto());
        try { bank.fail(); } catch (Exception e) { System.out.println(e); }
    }
}
