#include "app/window/widgets/sorted_table.h"

#include <QTest>

#include <gtest/gtest.h>

namespace netloupe::test {
namespace {

TEST(SortedTableView, ScrollsToARowThatHasOnlyJustArrived) {
    SortedTable table("Rows", {{"row", 80, [](std::size_t row) { return std::to_string(row); }}});
    table.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&table));
    QCoreApplication::processEvents();

    table.setRowCount(1000);
    table.showRow(700);
    QCoreApplication::processEvents();

    EXPECT_EQ(table.currentIndex().row(), 700);
    EXPECT_TRUE(table.viewport()->rect().contains(table.visualRect(table.currentIndex()).center()));
}

}  // namespace
}  // namespace netloupe::test
