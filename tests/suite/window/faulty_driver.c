// A Vulkan driver that is Mesa's software one, but for the faults that files in the current folder ask for:
//
//   crash  the process dies when the driver is loaded
//   hang   loading the driver takes until the file is gone, and makes a file named `hanging`
//   lose   the device is lost at the next frame, once: the file is removed
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DEVICE_LOST = -4 };
typedef void *(*Lookup)(void *owner, const char *name);

static Lookup real_device_lookup;

static void *from_mesa(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    if (access("crash", F_OK) == 0) raise(SIGSEGV);
    while (access("hang", F_OK) == 0) {
        fclose(fopen("hanging", "w"));
        usleep(20000);
    }
    int (*real)(uint32_t *) = from_mesa(__func__);
    return real(version);
}

static int acquire(void *device, uint64_t chain, uint64_t timeout, uint64_t signal, uint64_t fence, uint32_t *image) {
    if (unlink("lose") == 0) return DEVICE_LOST;
    __typeof__(acquire) *real = real_device_lookup(device, "vkAcquireNextImageKHR");
    return real(device, chain, timeout, signal, fence, image);
}

static void *device_lookup(void *device, const char *name) {
    return strcmp(name, "vkAcquireNextImageKHR") == 0 ? acquire : real_device_lookup(device, name);
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *real = ((Lookup)from_mesa(__func__))(instance, name);
    if (!real || strcmp(name, "vkGetDeviceProcAddr") != 0) return real;
    real_device_lookup = real;
    return device_lookup;
}
