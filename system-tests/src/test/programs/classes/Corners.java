import java.math.BigDecimal;

/** Declarations that few programs have. */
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

    public static void main(String[] args) {
        Shop shop = /** @at 0 */ new Shop();
        System.out.println("receiver parameter: " + shop.twice(2));
        Counting counting = new Counting();
        shop.use(counting);
        shop.use(new Priced(counting));
        System.out.println("a mutable subclass is copied: " + counting.uses);
        System.out.println("the class itself is not: " + (shop.use(BigDecimal.TEN) == BigDecimal.TEN));
    }
}
