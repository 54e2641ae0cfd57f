// oracle: java
// main: app.Main
package app;

import static bank.Account.*;

import bank.Account;
import bank.Teller;

/** Access across packages: protected and package-private members, static imports, types that cannot be named. */
public class Main {
    public static void main(String[] args) {
        Account plain = open();
        var first = /** @at 1 */ new bank.audit.Account();
        var second = /** @at 2 */ new bank.audit.Account();
        Object entry = first.deposit(5);
        plain.entries.add(first.deposit(6));
        plain.entries.add(new Receipt());
        opened += 10;
        System.out.println(entry + " " + plain.entries + " " + first.entries.size() + " " + opened + " " + BANK);
        System.out.println(first.take(second) + " " + first.fee() + " " + Teller.inspect(first) + " " + first.describe());
    }
}
