package teller;

import bank.api.Account;
import jp.lang.DistributedRuntime;

public final class Main {
    private static final class Note {
        private final String text;

        Note(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    public static void main(String[] args) {
        int last = DistributedRuntime.getMachineCnt() - 1;
        /** @at last */
        Account account = new Account();
        System.out.println(account.book(new Note(String.join(" ", args)), 5));
        try {
            account.book(new Note("debt"), -1);
        } catch (RuntimeException refusal) {
            System.out.println(refusal.getMessage());
        }
        int factor = args.length;
        account.marks[1] += account.apply(sum -> sum * factor);
        System.out.println(account.marks[1] + " in " + Account.opened + " account");
        System.out.println(account.node() == last);
        // Both modules move objects, so both hold the class that says so.
        System.out.println(DistributedRuntime.migrate(account, 0) + " " + account.node() + " " + account.apply(sum -> sum));
        Module bank = Account.class.getModule();
        System.out.println(Main.class.getModule() + ", " + bank + ", " + bank.isExported("bank.books", Main.class.getModule()));
    }
}
