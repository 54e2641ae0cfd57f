package audit;

import ledger.Book;

public remote class Main {
    static String audit() {
        Book book = /** @at 1 */ new Book();
        book.sums[0] += 5;
        return book.sums[0] + " in " + book.place();
    }

    public static void main(String[] args) {
        System.out.println(audit());
    }
}
