// Holds held.png open, as a virus scanner does, until a moment after its replacement appears.
#include <stdio.h>
#include <windows.h>

int main(void) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
    HANDLE held = CreateFileA("held.png", GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    puts("holding");
    fflush(stdout);
    WIN32_FIND_DATAA found;
    while (FindFirstFileA(".tmp*", &found) == INVALID_HANDLE_VALUE) {
        Sleep(5);
    }
    Sleep(100);
    return !CloseHandle(held);
}
