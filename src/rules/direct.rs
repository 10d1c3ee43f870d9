//! The crossings that a cycle makes most often, made through Luau's own C API. mlua's wrappers
//! count references and copy names, which costs more than most hooks do.
//!
//! Only mlua knows how to raise a Rust error or carry a panic through Lua, so every failure is
//! still handed to it. The sandbox has no coroutines, so there is only ever one `lua_State`.

use std::ffi::{CStr, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::{NonNull, without_provenance_mut};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mlua::state::RawLua;
use mlua::{
    FromLua, FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, MultiValue, Value, ffi,
    lua_State,
};

/// A call from Lua that is under way. Its arguments are on the VM's stack.
pub struct Call<'a>(&'a RawLua);

/// How many results are on the stack.
pub struct Returned(c_int);

impl Call<'_> {
    /// The bits of the first argument, if it is a light userdata.
    #[inline]
    pub fn subject(&self) -> Option<usize> {
        // SAFETY: a C function may look at its first slots, whether or not they are filled.
        let pointer = unsafe { ffi::lua_tolightuserdata(self.0.state(), 1) };
        (!pointer.is_null()).then(|| pointer.addr())
    }

    /// The second argument, if it is text.
    #[inline]
    pub fn name(&self) -> Option<&str> {
        let (state, mut length) = (self.0.state(), 0);
        // SAFETY: nothing is converted, and a string lives while it is on the stack. Only `rest`
        // can take it off, which this borrow prevents.
        let bytes = unsafe {
            let start = ffi::lua_tolstringatom(state, 2, &raw mut length, std::ptr::null_mut());
            (!start.is_null()).then(|| std::slice::from_raw_parts(start.cast(), length))
        };
        as_text(bytes?)
    }

    /// In `__namecall`: the name that follows the colon.
    #[inline]
    pub fn method(&self) -> Option<&str> {
        // SAFETY: the name is a constant of the calling function, which lives until this call ends.
        let name = unsafe { ffi::lua_namecallatom(self.0.state(), std::ptr::null_mut()) };
        as_text((!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })?.to_bytes())
    }

    /// The arguments after the first.
    #[inline]
    pub fn rest<In: FromLuaMulti>(&mut self) -> mlua::Result<In> {
        // SAFETY: that many values are on the stack.
        unsafe { In::from_stack_multi((ffi::lua_gettop(self.0.state()) - 1).max(0), self.0) }
    }

    #[inline]
    pub fn give(&self, results: impl IntoLuaMulti) -> mlua::Result<Returned> {
        // SAFETY: a C function has room for one value, and mlua makes room for more.
        unsafe { results.push_into_stack_multi(self.0).map(Returned) }
    }
}

/// A member's name is short, and the check for UTF-8 is slow to get going.
#[inline]
fn as_text(bytes: &[u8]) -> Option<&str> {
    // SAFETY: ASCII is UTF-8.
    let ascii = bytes.is_ascii().then(|| unsafe { str::from_utf8_unchecked(bytes) });
    ascii.or_else(|| str::from_utf8(bytes).ok())
}

/// Arguments that are light userdata, by their bits.
pub struct Light<const COUNT: usize>(pub [usize; COUNT]);

impl<const COUNT: usize> IntoLuaMulti for Light<COUNT> {
    fn into_lua_multi(self, _: &Lua) -> mlua::Result<MultiValue> {
        let value = |bits| Value::LightUserData(LightUserData(without_provenance_mut(bits)));
        Ok(self.0.into_iter().map(value).collect())
    }

    #[inline]
    unsafe fn push_into_stack_multi(self, lua: &RawLua) -> mlua::Result<c_int> {
        for bits in self.0 {
            // SAFETY: Luau makes room as it pushes, and a light userdata allocates nothing.
            unsafe { ffi::lua_pushlightuserdata(lua.state(), without_provenance_mut(bits)) };
        }
        Ok(COUNT as c_int)
    }
}

/// Implements `FromLua` for a type that is made `of` a finite number, without making a value of that.
macro_rules! from_number {
    ($kind:ty) => {
        impl mlua::FromLua for $kind {
            fn from_lua(value: mlua::Value, _: &mlua::Lua) -> mlua::Result<Self> {
                Ok(Self::of($crate::rules::values::finite(&value)?)?)
            }

            #[inline]
            unsafe fn from_stack(index: i32, lua: &mlua::state::RawLua) -> mlua::Result<Self> {
                // SAFETY: the caller vouches for the index, and nothing is converted.
                unsafe {
                    let is_number =
                        mlua::ffi::lua_type(lua.state(), index) == mlua::ffi::LUA_TNUMBER;
                    match is_number.then(|| mlua::ffi::lua_tonumber(lua.state(), index)) {
                        Some(number) if number.is_finite() => Ok(Self::of(number)?),
                        _ => $crate::rules::direct::from_other(index, lua),
                    }
                }
            }
        }
    };
}
pub(crate) use from_number;

/// # Safety
/// There is a value at `index`.
#[cold]
pub unsafe fn from_other<T: FromLua>(index: c_int, lua: &RawLua) -> mlua::Result<T> {
    // SAFETY: the state is that of a live VM.
    unsafe { T::from_lua(Value::from_stack(index, lua)?, Lua::get_or_init_from_ptr(lua.state())) }
}

struct Closure<Body> {
    body: Body,
    /// An error or a panic, on its way to the function that raises it.
    failure: Mutex<Option<std::thread::Result<mlua::Error>>>,
}

pub fn function<Body>(lua: &Lua, body: Body) -> mlua::Result<Function>
where
    Body: Fn(&mut Call) -> mlua::Result<Returned> + Send + Sync + 'static,
{
    let closure = Arc::new(Closure { body, failure: Mutex::new(None) });
    let address = LightUserData(Arc::as_ptr(&closure).cast_mut().cast());
    let raise = lua.create_function(move |_, ()| {
        let failure = closure.failure.lock().unwrap_or_else(PoisonError::into_inner).take();
        failure.map_or(Ok(()), |failure| Err(failure.unwrap_or_else(|panic| resume_unwind(panic))))
    })?;
    // SAFETY: both values become upvalues, and the second owns what the first points to.
    unsafe {
        lua.exec_raw((address, raise), |state| ffi::lua_pushcclosure(state, enter::<Body>, 2))
    }
}

unsafe extern "C-unwind" fn enter<Body>(state: *mut lua_State) -> c_int
where
    Body: Fn(&mut Call) -> mlua::Result<Returned>,
{
    // SAFETY: `function` has set the upvalues. Nothing is left to drop when the error is raised.
    unsafe {
        let closure =
            || &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<Closure<Body>>();
        // One that holds nothing is the same at any address, which saves looking it up.
        let body =
            if size_of::<Body>() == 0 { NonNull::dangling().as_ref() } else { &closure().body };
        let lua = Lua::get_or_init_from_ptr(state);
        let fail = |failure| {
            *closure().failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(failure);
        };
        let run = |raw: &RawLua| body(&mut Call(raw)).map_err(|error| fail(Ok(error)));
        match catch_unwind(AssertUnwindSafe(|| lua.exec_raw_lua(run))) {
            Ok(Ok(Returned(count))) => return count,
            Ok(Err(())) => {}
            Err(panic) => fail(Err(panic)),
        }
        ffi::lua_settop(state, 0);
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
        ffi::lua_call(state, 0, 0);
        0
    }
}

/// Keeps the VM to this thread meanwhile, which makes each use of it cheaper.
pub fn holding<T>(lua: &Lua, run: impl FnOnce() -> T) -> T {
    lua.exec_raw_lua(|_| run())
}

pub trait StepCounter: Send + Sync + 'static {
    /// Counts a step, and says whether the script may go on. It must not panic.
    fn allows_step(&self) -> bool;
}

type Interrupt = unsafe extern "C-unwind" fn(*mut lua_State, c_int);

/// The same for every VM.
static MLUA_INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

/// Counts each step of a script. The interrupt that was set through mlua runs only for a step that
/// is not allowed.
pub fn count_steps<Counter: StepCounter>(lua: &Lua, counter: Arc<Counter>) {
    unsafe extern "C-unwind" fn interrupt<Counter: StepCounter>(state: *mut lua_State, gc: c_int) {
        // SAFETY: a thread's data is null, or else the counter that the VM keeps alive.
        unsafe {
            let counter = ffi::lua_getthreaddata(state).cast::<Counter>().as_ref();
            if gc < 0
                && !counter.is_some_and(Counter::allows_step)
                && let Some(stop) = MLUA_INTERRUPT.get()
            {
                stop(state, gc);
            }
        }
    }
    let address = Arc::as_ptr(&counter).cast_mut().cast();
    lua.set_app_data(counter);
    // SAFETY: the VM is held, and mlua uses no thread's data.
    lua.exec_raw_lua(|raw| unsafe {
        ffi::lua_setthreaddata(raw.state(), address);
        let set = (*ffi::lua_callbacks(raw.state())).interrupt.replace(interrupt::<Counter>);
        set.inspect(|&set| _ = MLUA_INTERRUPT.set(set));
    });
}
